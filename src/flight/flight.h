/* The flight recorder: it holds records back, and lets out those around a trigger. */
#ifndef AUGTRACE_FLIGHT_FLIGHT_H
#define AUGTRACE_FLIGHT_FLIGHT_H

#include "config/recording_settings.h"
#include "decode/decode.h"

/* The oldest records go sooner than --before says if they would take more. */
#define FLIGHT_BYTES_MAX ((size_t)32 * 1024 * 1024)

struct flight;

struct flight *flight_new(const struct flight_options *options);
void flight_free(struct flight *flight);

/* For each event that would be shown, but the start. Then call flight_next() until it is NULL. */
void flight_take(struct flight *flight, const struct event *event);

/* A record to show now. It lasts until the next call. */
const struct record *flight_next(struct flight *flight);

/* Warns of losses that no window showed. */
void flight_finish(struct flight *flight);

#endif
