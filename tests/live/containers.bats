load helpers
load containers

@test "a command that makes a container has the tracer's ids, and the container's paths" {
	container_as_command
}

@test "so has a container that the tracer attaches to" {
	attach_to_container '"/file"'
}

@test "so has one inside the tracer's own container" {
	container_inside_container
}
