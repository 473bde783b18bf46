# Part of bin/sluice, which sets self, java, own_classpath and records: Java's class-data archive for this installation.

# A record fits one Java and one set of jars in one place, so its name follows from them. Plug-ins come later on the class
# path, and need none of their own. Java checks the fit itself, and ignores a record that fails.
fingerprint=$(
  IFS=:
  # shellcheck disable=SC2086 # The class path is split, and its wildcards are expanded.
  { echo "$own_classpath"; LC_ALL=C TZ=UTC0 ls -dlLn "$(command -v "$java")" $own_classpath 2>/dev/null || true; } | cksum
)
record=$records/classes-${fingerprint%% *}.jsa

# Runs a tour of the commands. The record appears whole or not at all, and only the four newest stay.
record_classes() (
  mkdir -p "$records"
  tour=$(mktemp -d "$records/tour.XXXXXX")
  trap 'rm -rf "$tour"' EXIT
  unset SLUICE_PLUGINS JAVA_TOOL_OPTIONS _JAVA_OPTIONS
  # Unlike SLUICE_JAVA_OPTS, this variable takes a path with spaces.
  JDK_JAVA_OPTIONS="\"-XX:ArchiveClassesAtExit=$tour/classes.jsa\"" SLUICE_JAVA_OPTS='' SLUICE_CLASS_CACHE='' \
    SLUICE_MAIN=org.sluice.experiments.cli.ClassTour nice "$BASH" "$self" "$tour"
  mv -f "$tour/classes.jsa" "$record"
  cd "$records"
  # shellcheck disable=SC2012 # These names are plain.
  ls -t classes-[0-9]*.jsa | tail -n +5 | xargs rm -f
)

# Beside the command, which does not wait for it. Of many that start at once, the one that makes the claim records. A claim
# that stays, since recording failed or was killed, holds for an hour. A Slurm job's cores and memory are its own.
record_classes_later() {
  local claim=$record.claim
  [[ -z ${SLURM_JOB_ID:-} ]] || return 0
  (
    (
      mkdir -p "$records"
      find "$claim" "$records"/tour.?????? -maxdepth 0 -mmin +60 -exec rm -r {} + || true
      mkdir "$claim"
      [[ -f $record ]] || record_classes
      rmdir "$claim"
    ) &
  ) </dev/null >/dev/null 2>&1
}
