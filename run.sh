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
sources=("$root/pom.xml" "$root/src/main" "$root/expected")

# shellcheck source=src/main/sh/mandelbrot
source "$root/src/main/sh/mandelbrot" || exit 1

# Applies find's arguments to every file that the jar is made from, through any links.
find_sources() {
  find -L "${sources[@]}" -type f "$@"
} 2>/dev/null

find_newest() {
  read -r build <"$builds/current" && build=$builds/$build && [[ -f $build/lib/mandelbrot.jar && -f $build/$build_marker ]]
} 2>/dev/null

# Sets build to the newest, and succeeds if that was made from today's sources. Unchanged dates prove
# that quickly, but not through a link, and not with BusyBox's find. Otherwise checksums decide.
is_current() {
  local doubts
  find_newest || return
  doubts=$(find "${sources[@]}" -type l -print -o -cnewer "$build/started" -print) || doubts=all
  [[ ! $doubts || $(<"$build/checksums") == "$(find_sources -exec "$summer" {} +)" ]]
} 2>/dev/null

# Whether the jar is as it was built. A sound cache has shown that already.
jar_is_whole() {
  [[ $cache || $(<"$build/jar-checksum") == "$("$summer" <"$build/lib/mandelbrot.jar")" ]]
} 2>/dev/null

# Removes our builds, finished or not, that no live process uses. The marker file lists the PIDs.
sweep() {
  local old pid
  for old in "$builds"/build.*; do
    [[ ! -L $old && -f $old/$build_marker ]] || continue
    while read -r pid; do kill -0 "$pid" && continue 2; done <"$old/$build_marker"
    rm -rf "$old"
  done
} 2>/dev/null

# Makes $1/work/mandelbrot.jar.
make_jar() {
  local log errors flags
  choose_collector "$MAVEN_OPTS"
  # A build is over before the JIT's second compiler would repay its work.
  flags=(-XX:TieredStopAtLevel=1 ${collector:+"$collector"} "${modest_memory[@]}")
  # For a user without a home, Maven makes one in the working directory.
  [[ $HOME ]] || cd "$builds" || exit
  # Naming the goals spares loading the plugins and the libraries of the tests.
  log=$(JAVA_HOME=$java_home MAVEN_OPTS="${flags[*]} $MAVEN_OPTS" mvn -B -q -f "$root/pom.xml" -DjarOnly \
    -DbuildDirectory="$1/work" resources:resources compiler:compile@default-compile jar:jar shade:shade@default 2>&1) && return
  # Maven prints javac's errors twice, and then advice on its own options.
  errors=$(sed -n '/COMPILATION ERROR/,/Failed to execute goal/{//d;s/^\[ERROR\] //;s/:\[\([0-9]*\),\([0-9]*\)\]/:\1:\2:/;p;}' <<<"$log")
  printf '%s\n' "${errors:-$log}"
  die "the build failed, for the reasons above."
} 9>&-

# Makes the build $1 the newest. Replaces `current` and the jar's link only if they name a build.
publish() {
  local link=$builds/mandelbrot.jar
  [[ ! -e $builds/current || $(<"$builds/current") == build.* ]] || die "$builds/current is not ours. Move it away."
  echo "${1##*/}" >"$1/name" && mv -f "$1/name" "$builds/current" || return
  [[ $(readlink "$link") == build.*/lib/mandelbrot.jar ]] && rm "$link"
  ln -s "${1##*/}/lib/mandelbrot.jar" "$builds" 2>/dev/null || true
}

rebuild() (
  command -v mvn >/dev/null || die "the suite is built with Maven. Install it (apt install maven, brew install maven)."
  find_java javac
  admit_paths "$root"
  { mkdir -p "$builds" && exec 9>>"$builds/lock"; } || die "cannot build in $builds. Use a checkout that you can write to."
  # Where there is flock, a second run waits for the first instead of doing the same work.
  command -v flock >/dev/null && flock 9
  is_current && jar_is_whole && exit

  echo "Building the suite..."
  new=$builds/build.$$.$RANDOM
  mkdir "$new" || exit
  trap 'rm -rf "$new"' EXIT
  mkdir "$new"/{bin,lib} && echo $$ >"$new/$build_marker" && touch "$new/started" || exit
  find_sources -exec "$summer" {} + >"$new/checksums"
  # Files dated in the future are newer than the build from its start.
  newer=$(find_sources -newer "$new/started")
  make_jar "$new"
  mv "$new/work/mandelbrot.jar" "$new/lib" && cp "$root/src/main/sh/mandelbrot" "$new/bin" && chmod +x "$new/bin/mandelbrot" || exit
  "$summer" <"$new/lib/mandelbrot.jar" >"$new/jar-checksum"
  # Maven may have read either version of a file that was saved meanwhile, so the next run builds again.
  if [[ $(find_sources -newer "$new/started") != "$newer" || $(find_sources -cnewer "$new/started") ]]; then
    echo changed >"$new/checksums"
  fi
  publish "$new" || exit
  trap - EXIT
  rm -rf "$new/work"
  sweep
) </dev/null >&2

cache=''
find_java java
# Looking for changed sources and checking the cache take as long as each other, so both go at once.
if ! { find_newest && prepare "$build" "$@" && jar_is_whole && read -r _; } < <(is_current && echo); then
  rebuild && find_newest && prepare "$build" "$@" || exit 1
fi
# Marks the build as in use. Java keeps this PID, since launch execs it.
{ echo $$ >>"$build/$build_marker"; } 2>/dev/null
launch ./run.sh "$@"
