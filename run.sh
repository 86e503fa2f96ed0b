#!/usr/bin/env bash
# Builds the suite when its sources have changed, and runs it. Try ./run.sh --help
#
# Each build is an installation of its own under target/run, so a comparison that is under way keeps
# its jar. The file `current` names the newest.

root=${BASH_SOURCE[0]}
[[ $root == /* ]] || root=$PWD/${root#./}
[[ -L $root ]] && root=$(readlink -f "$root")
root=${root%/*}
[[ $root/ == *./* ]] && root=$(cd -P "$root" && pwd)
builds=$root/target/run

# shellcheck source=src/main/sh/mandelbrot
source "$root/src/main/sh/mandelbrot" || exit 1

find_newest() {
  read -r build <"$builds/current" && build=$builds/$build && [[ -f $build/lib/mandelbrot.jar ]]
} 2>/dev/null

# Sets build to the newest, and changed to the sources that have changed since it began; succeeds if
# none has. Change times tell best, since no copy or archive can set them, but BusyBox knows only
# modification times. Deleting a file changes the times of its directory.
is_current() {
  local test
  changed=
  find_newest || return
  for test in -cnewer -newer; do
    changed=$(find "$root/pom.xml" "$root/src/main" "$root/expected" "$test" "$build/started") && break
  done && [[ ! $changed ]]
} 2>/dev/null

# Removes the builds, finished or not, whose users have all ended.
sweep() {
  local old pid
  for old in "$builds"/build.*; do
    while read -r pid; do kill -0 "$pid" && continue 2; done <"$old/users"
    rm -rf "$old"
  done
} 2>/dev/null

# Makes $1/work/mandelbrot.jar: from the last build's if only Java files have changed, and
# otherwise, or if that fails, with Maven.
make_jar() {
  local log flags
  choose_collector "$MAVEN_OPTS"
  # A build is over before the JIT's second compiler would repay its work.
  flags=(-XX:TieredStopAtLevel=1 ${collector:+"$collector"} "${modest_memory[@]}")
  if [[ $changed ]] && ! grep -qvF "$root/src/main/java" <<<"$changed"; then
    "$java_home/bin/java" "${flags[@]}" "$root/src/build/Recompile.java" "$root/pom.xml" "$build" "$1" &>/dev/null && return
    case $? in 129 | 130 | 143) exit ;; esac
  fi
  # For a user without a home, Maven makes one in the working directory.
  [[ $HOME ]] || cd "$builds" || exit
  log=$(JAVA_HOME=$java_home MAVEN_OPTS="${flags[*]} $MAVEN_OPTS" \
    mvn -B -q -f "$root/pom.xml" -DjarOnly -Dmaven.test.skip -DbuildDirectory="$1/work" package 2>&1) && return
  printf '%s\n' "$log"
  die "the build failed; Maven's output is above."
} 9>&-

rebuild() (
  command -v mvn >/dev/null || die "the first run builds with Maven. Install it (apt install maven, brew install maven)."
  find_java javac
  admit_paths "$root"
  { mkdir -p "$builds" && exec 9>"$builds/lock"; } || die "cannot build in $builds. Use a checkout that you can write to."
  # Where there is flock, a second run waits for the first instead of doing the same work.
  command -v flock >/dev/null && flock 9
  is_current && exit

  [[ -t 2 ]] && echo "Building the suite..."
  new=$builds/build.$$.$RANDOM
  trap 'rm -rf "$new"' EXIT
  { mkdir -p "$new"/{bin,lib,cache} && echo $$ >"$new/users" && touch "$new/started" &&
    cp -RL "$root/src/main/java" "$new"; } || exit
  make_jar "$new"
  { mv "$new/work/mandelbrot.jar" "$new/lib" && cp "$root/src/main/sh/mandelbrot" "$new/bin" &&
    chmod +x "$new/bin/mandelbrot" && echo "${new##*/}" >"$new/name" && mv -f "$new/name" "$builds/current"; } || exit
  trap - EXIT
  # A checkout may still have a jar and caches at the top.
  rm -rf "$new/work" "$builds"/*.{jar,aot,jsa}*
  ln -s "${new##*/}/lib/mandelbrot.jar" "$builds"
  sweep
) </dev/null >&2

find_java java
# Looking for changed sources and checking the cache take as long as each other, so both go at once.
if ! { find_newest && prepare "$build" "$@" && read -r _; } < <(is_current && echo); then
  rebuild && find_newest && prepare "$build" "$@" || exit 1
fi
# Java takes over this process's number.
{ echo $$ >>"$build/users"; } 2>/dev/null
launch ./run.sh "$@"
