package mandelbrot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** {@code compare --against}, end to end, in real repositories. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "needs bash and Linux's tools")
class AgainstIT {
  /** A repository with a program that sleeps as long as the file d says. */
  private static final String START =
      """
      export GIT_{AUTHOR,COMMITTER}_{NAME=test,EMAIL=test@example.org} GIT_CONFIG_GLOBAL=/dev/null
      export GIT_CEILING_DIRECTORIES=$PWD JAVA_TOOL_OPTIONS=-Djava.io.tmpdir=$PWD/tmp
      mkdir -p tmp repo/sub; cd repo; git init -q; cd sub; cp ../../13 .
      commit() { git add -A .; git commit -qm "$1"; }
      echo 'sleep $(cat d) && cat $1' >run.sh; echo 0.02 >d; commit first
      compare() { "$M" compare --size 13 "$@"; }
      mine() { compare --exec 'mine=sh run.sh' "$@"; }
      """;

  @TempDir Path dir;
  private Shell shell;

  @BeforeEach
  void unpack() throws Exception {
    assumeTrue(ChildJvm.isInstalled("git"), "git is not installed");
    shell = Shell.withSharedDistribution(dir);
    Files.write(dir.resolve("13"), Contract.reference(13));
  }

  private JsonObject json(String file) throws IOException {
    return JsonParser.parseString(Files.readString(dir.resolve(file))).getAsJsonObject();
  }

  @Test
  void anEditFailsTheGateAndNothingIsChangedOrLeftBehind() throws Exception {
    Shell.Result result =
        shell.run(
            START
                + """
                echo 0.15 >d; git add d; echo 0.16 >d; touch run.sh
                state() { find .. -printf '%p %s %T@\\n' | sort; }; state >../../before
                mine --against HEAD --fail-if-slower 10 --export ../../r.json; echo "status $?"
                state | cmp - ../../before && ls -A ../../tmp && "$M" report ../../r.json --metric memory
                """);
    assertThat(result.out())
        .as(result.err())
        .contains(
            "Slower than at HEAD: mine",
            "The gate failed",
            "status 1\n",
            "Peak memory against HEAD")
        .doesNotContain("mandelbrot-");
    JsonObject baseline = json("r.json").getAsJsonObject("baseline");
    assertThat(baseline.get("revision").getAsString()).isEqualTo("HEAD");
    assertThat(baseline.get("changes").toString())
        .contains("\"verdict\":\"slower\"", "\"gate\":\"failed\"");
    assertThat(json("r.json").get("races").toString())
        .contains("\"dirty\":true", "\"subject\":\"first\"");
  }

  @Test
  @Tag("exhaustive")
  void aRangeNamesTheCommitThatChangedTheTimeAndHasAGapForOneThatFails() throws Exception {
    Shell.Result result =
        shell.run(
            START
                + """
                git tag v1; echo 0.2 >d; commit 'Sleep longer'; echo no >d; commit Break; echo 0.2 >d; commit Mend
                mine --against v1..HEAD --runs 6 --export ../../r.json >/dev/null && "$M" report ../../r.json
                """);
    assertThat(result.out())
        .as(result.err())
        .containsPattern("changed the time of mine: \\w{7} \"Sleep longer\" \\(\\+")
        .containsPattern("Break +none +a gap: crashed")
        .contains("the working copy", "Slower than at v1");
  }

  @Test
  void eachSideIsBuiltInItsOwnTreeAndWhatWasNotThereIsNew() throws Exception {
    Shell.Result result =
        shell.run(
            START
                + """
                echo 'exit 3' >broken.sh; commit broken; cp run.sh broken.sh; cp run.sh new.sh; git add new.sh; echo 0.15 >d
                compare --against HEAD --runs 5 --fail-if-slower 900 --exec 'new=sh new.sh' --exec 'mended=sh broken.sh' \\
                  --build 'built=(echo "#!/bin/sh"; sed "s/\\$(cat d)/$(cat d)/" run.sh) >"$PWD/out"; chmod +x out' --exec built=./out
                """);
    assertThat(result.status()).isOne();
    assertThat(result.out())
        .as(result.err())
        .contains("New since HEAD: new", "mended cannot be judged. Its baseline, HEAD: crashed")
        .contains("Slower than at HEAD: built");
  }

  @Test
  @Tag("exhaustive")
  void aJavaProgramIsCompiledAsItWasWithItsOtherSources() throws Exception {
    Shell.Result result =
        shell.run(
            START
                + """
                echo 'class Pause { static final int MILLIS = 0; }' >Pause.java
                echo 'class Mine { public static void main(String[] n) throws Exception { Thread.sleep(Pause.MILLIS);
                  System.out.write(java.nio.file.Files.readAllBytes(java.nio.file.Path.of(n[0]))); System.out.flush(); } }' >Mine.java
                commit java; sed -i s/0/500/ Pause.java
                compare "$PWD/Mine.java" single-threaded --against HEAD --runs 4
                """);
    assertThat(result.out())
        .as(result.err())
        .contains("Slower than at HEAD: Mine.java (")
        .doesNotContain("New since");
  }

  @Test
  void aBuildThatLeavesItsResultOutsideTheTreeIsRefused() throws Exception {
    Shell.Result result =
        shell.run(
            START
                + """
                export OUT=$PWD/../../tmp/out; echo 'sh "$OUT" $1' >start.sh; commit start
                compare --against HEAD --build 'first=cp run.sh copy.sh' --exec 'first=sh ./copy.sh' --build 'a=cp run.sh "$OUT"' --exec 'a=sh start.sh'
                compare --against HEAD --build "b=touch b.o && cp run.sh '$OUT'" --exec "b=sh '$OUT' {n} d"
                """);
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err())
        .contains("of a leaves its result outside", "of b leaves its result outside");
  }

  @Test
  @Tag("exhaustive")
  void neitherARenameNorAnAbsoluteLinkHidesAChange() throws Exception {
    Shell.Result result =
        shell.run(
            START
                + """
                echo 'sleep 0.02; cat $1' >m.sh; ln -s "$PWD/m.sh" link.sh; mkdir one
                echo 'class Mine { public static void main(String[] n) throws Exception {
                  Thread.sleep(0);
                  System.out.write(java.nio.file.Files.readAllBytes(java.nio.file.Path.of(n[0]))); System.out.flush(); } }' >one/Mine.java
                commit more; git mv one two; git mv run.sh start.sh; sed -i s/0.02/0.3/ m.sh; sed -i 's/(0)/(500)/' two/*
                compare two file=two/Mine.java --exec 'link=sh link.sh' --exec 'moved=sh start.sh' --against HEAD --runs 4
                """);
    assertThat(result.out())
        .as(result.err())
        .containsPattern("Slower than at HEAD: (?=.*two \\()(?=.*file \\().*link \\(")
        .contains("moved cannot be judged")
        .doesNotContain("New since");
  }

  @Test
  @Tag("exhaustive")
  void aRaceThatFailsItsGateDoesNotReplaceALoneSavedRace() throws Exception {
    Shell.Result result =
        shell.run(
            START
                + """
                mine --runs 4 --export b.json >/dev/null; echo 0.2 >d
                mine --runs 4 --against HEAD --fail-if-slower 10 --export b.json >/dev/null
                mine --runs 4 --baseline b.json --fail-if-slower 10
                """);
    assertThat(result.out()).as(result.err()).contains("The gate failed");
  }

  @Test
  void theGateSaysThatALoneEntryHasBecomeWrong() throws Exception {
    Shell.Result result =
        shell.run(START + "echo 'echo' >>run.sh; mine --against HEAD --fail-if-slower 10");
    assertThat(result.out())
        .contains("The gate failed: mine cannot be judged, as its picture is wrong");
  }

  @Test
  void withoutGitTheReferenceIsTheBaseline() throws Exception {
    Shell.Result result =
        shell.run(
            "\"$M\" compare --size 13 --exec 'old=sleep 0.02; cat' --exec 'new=sleep 0.15; cat'"
                + " --reference old --fail-if-slower 10");
    assertThat(result.status()).isOne();
    assertThat(result.out()).contains("Slower than old: new (", "The gate failed");
  }

  @Test
  void whatCannotBeRacedIsRefusedWithTheRemedy() throws Exception {
    Shell.Result result =
        shell.run(
            START
                + """
                for i in $(seq 51); do git commit -q --allow-empty -m $i; done
                mine --against nowhere; mine --against HEAD~51..; mine --against HEAD..HEAD~1
                touch my.jar; compare my.jar --against HEAD
                git clone -q --depth 1 "file://$PWD/.." ../../shallow; cd ../../shallow/sub; mine --against HEAD~1
                cd ../../tmp; mine --against HEAD
                """);
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
    assertThat(result.err())
        .containsSubsequence(
            "git knows no commit 'nowhere'",
            "has 51 commits",
            "has no commits",
            "git does not track it",
            "git fetch --unshallow",
            "needs a git repository");
  }
}
