# Takes pairs of lines, the first release's and today's, and prints each promise that is broken.

def is_unreadable: type == "object" and .unreadable == true;

def has_unreadable: any(..; is_unreadable);

# A number that had no name may gain one. An ioctl without a name was shown by its fields.
def is_nameless: type == "number" or (type == "object" and has("dir") and has("nr"));

def broken($old; $new; $path):
  if $old == $new then empty
  elif $old | is_unreadable then
    # That release hid the part that it could read.
    select($new | is_unreadable or (type == "object" and .cut) | not)
    | "\($path) is no longer unreadable"
  elif $new | is_unreadable then "\($path) has become unreadable"
  elif ($old | is_nameless) and ($new | type) == "string" then empty
  elif ($old | type) != ($new | type) then "\($path) was \($old | type), and is \($new | type)"
  elif ($old | type) == "object" then
    ($old | keys[] as $key
     | if $new | has($key) then broken($old[$key]; $new[$key]; "\($path).\($key)")
       # That release also had an `out` where the call wrote nothing.
       elif $key == "out" and $old.out == $old.in then empty
       else "\($path).\($key) is gone" end),
    ($new | keys[] as $key | select(($old | has($key) | not) and ($new[$key] | has_unreadable))
     | "\($path).\($key) is new and unreadable")
  # Flags are left out, since there are more of them once unknown bits have names.
  elif ($old | type) == "array" and any($old[]; type != "string") then
    range($old | length) as $i | broken($old[$i]; $new[$i]; "\($path)[\($i)]")
  elif ($old | type) == "array" and ($new | has_unreadable) then "\($path) has become unreadable"
  else empty end;

. as $old | input as $new | "\(broken($old; $new; $old.name // $old.type)): \($new | tojson[:300])"
