#!/usr/bin/env bash
# imports_test.sh SOURCE_DIR NM LIBRARY...
# Each layer of the core includes only those beneath it and the C++ library, and
# calls nothing of an operating system's.
set -euo pipefail
sources=$1 nm=$2
shift 2
status=0

while read -r layer beneath; do
  allowed="\"($layer|$beneath)/|<[a-z_]+>|<nlohmann/|<cxxabi.h>|\"built_in_profiles.inc\""
  if grep -rnE '^#include' "$sources/$layer" | grep -vE "#include ($allowed)"; then status=1; fi
  if grep -rnE '^#include <(filesystem|fstream|iostream|thread|mutex|chrono)>' "$sources/$layer"; then
    status=1
  fi
  if grep -rL "^namespace warpsim::$layer" "$sources/$layer" --include='*.h' --include='*.cpp' | grep .; then
    echo "the file above is not in the namespace warpsim::$layer"
    status=1
  fi
done <<'END'
ptx ptx
devices devices
machine ptx
report ptx|machine
checks ptx|machine|report
trace ptx|machine|report
profile ptx|machine|report|devices|trace
limits ptx|machine|report|profile
runtime ptx|machine|report|devices
END

# What is left of the C library is arithmetic, and work on memory and strings.
pure='mem[a-z]+|str(len|cmp|ncmp|tod|toull|toll)|snprintf|free|to(upper|lower)|is(alnum|space|digit)|localeconv'
pure+='|(l?l?round|l?l?rint|nearbyint|trunc|floor|ceil|sqrt|fma|fmin|fmax|ldexp|frexp|scalbn|ilogb|sin|cos|tanh|exp2|log2|nextafter)f?'
pure+='|a?(sin|cos|tan)h?|atan2|cbrt|copysign|erfc?|exp|expm1|fmod|hypot|[jy][01n]|lgamma_r|log(10|1p|bf?)?|pow|remainder|remquo|sqrtl|tgamma'
if "$nm" --undefined-only --format=just-symbols "$@" | sort -u | grep -vE "^(_|$|($pure)$)"; then
  echo "the core calls the functions above"
  status=1
fi
exit $status
