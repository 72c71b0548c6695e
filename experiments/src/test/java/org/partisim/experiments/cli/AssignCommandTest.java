package org.partisim.experiments.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AssignCommandTest {
  private static Invocation assign(String args) {
    return Invocation.of(Splitter.on(' ').splitToList("assign " + args).toArray());
  }

  @Test
  void roundRobinDealsInTurn() {
    assertThat(assign("--strategy round-robin --topic t=5 --consumers 3").out().lines())
        .containsExactly(
            "consumer,topic,partition",
            "consumer-1,t,0",
            "consumer-1,t,3",
            "consumer-2,t,1",
            "consumer-2,t,4",
            "consumer-3,t,2");
  }

  @Test
  void rangeGivesBlocks() {
    assertThat(assign("--strategy range --topic t=4 --consumers 2").out().lines().skip(1))
        .containsExactly("consumer-1,t,0", "consumer-1,t,1", "consumer-2,t,2", "consumer-2,t,3");
  }

  @Test
  void rangeLeavesAConsumerIdleWhereRoundRobinDoesNot() {
    Invocation range = assign("--strategy range --topic b=1 --topic a=1 --consumers 2");
    assertThat(range.out().lines().skip(1)).containsExactly("consumer-1,a,0", "consumer-1,b,0");
    assertThat(range.err()).contains("Idle", "consumer-2");
    Invocation roundRobin = assign("--strategy round-robin --topic a=1 b=1 --consumers 2");
    assertThat(roundRobin.out().lines().skip(1))
        .containsExactly("consumer-1,a,0", "consumer-2,b,0");
    assertThat(roundRobin.err()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"sticky, 4, 3", "range, 4, 6", "round-robin, 4, 9", "uniform, 2, 4"})
  void showsWhatMoves(String strategy, int to, int moved) {
    Invocation result = assign("--strategy " + strategy + " --topic t=12 --consumers 3 --to " + to);
    assertThat(result.err()).contains("moves " + moved + " of 12");
    assertThat(
            result
                .out()
                .lines()
                .skip(1)
                .filter(row -> !row.endsWith(row.substring(0, row.indexOf(',')))))
        .hasSize(moved);
  }

  @ParameterizedTest
  @CsvSource({
    "--strategy stiky --topic t=1 --consumers 1, cooperative-sticky",
    "--topic t --consumers 1, such as orders=12",
    "--topic t=1 t=2 --consumers 1, given twice",
    "--topic t=9999999999 --consumers 1, more than 5000000",
    "--topic t=1 --consumers 0, expected 1 to",
  })
  void refusesBadInput(String args, String message) {
    Invocation result = assign(args);
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains(message);
  }
}
