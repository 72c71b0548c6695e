package org.partisim.experiments.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class KeyCommandTest {
  @Test
  void theTwoClientsDisagree() {
    assertThat(Invocation.of("key", "TT0124", "--partitions", 15).out().lines())
        .containsExactly("key,partition", "TT0124,10");
    assertThat(
            Invocation.of("key", "TT0124", "--partitions", 15, "--client", "librdkafka")
                .out()
                .lines())
        .containsExactly("key,partition", "TT0124,9");
  }

  @Test
  void keysStayText() {
    assertThat(Invocation.of("key", "=1+1", "a,b", "--partitions", 1).out().lines())
        .containsExactly("key,partition", "'=1+1,0", "\"a,b\",0");
  }

  @Test
  void noPartitionsIsBadInput() {
    assertThat(Invocation.of("key", "a", "--partitions", 0).status()).isEqualTo(2);
  }
}
