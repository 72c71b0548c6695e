package org.partisim.model.workload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Map;
import java.util.zip.CRC32;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.kafka.clients.producer.internals.BuiltInPartitioner;
import org.junit.jupiter.api.Test;
import org.partisim.core.RandomStream;
import org.partisim.model.spec.Client;
import org.partisim.model.spec.Keys;

class KeyHashTest {
  @Property(seed = "1", tries = 500)
  void javaAgreesWithKafka(
      @ForAll byte[] key, @ForAll @IntRange(min = 1, max = 100_000) int partitions) {
    assertThat(KeyHash.partition(Client.JAVA, key, partitions))
        .isEqualTo(BuiltInPartitioner.partitionForKey(key, partitions));
  }

  @Test
  void librdkafkaUsesTheUnsignedCrc() {
    byte[] key = "123456789".getBytes(UTF_8);
    CRC32 crc = new CRC32();
    crc.update(key);
    assertThat(crc.getValue()).as("the standard's check value").isEqualTo(0xCBF43926L);
    assertThat(KeyHash.partition(Client.LIBRDKAFKA, key, 1000))
        .isEqualTo((int) (0xCBF43926L % 1000));
  }

  @Test
  void zipfGivesTheFirstKeyItsHarmonicShare() {
    int count = 10_000_000;
    double harmonic = Math.log(count) + 0.5772156649;
    Spread spread = KeySet.of(new Keys(count, 1), Client.JAVA).spread(100_000);
    assertThat(spread.largestShare()).isCloseTo(1 / harmonic, withinPercentage(0.5));
  }

  @Test
  void drawsFollowTheWeights() {
    Spread spread = Spread.weighted(new double[] {6, 0, 3, 1});
    RandomStream random = new RandomStream(1);
    double[] shares = new double[4];
    for (int i = 0; i < 100_000; i++) {
      shares[spread.draw(random)] += 1e-5;
    }
    assertThat(shares).containsExactly(new double[] {0.6, 0, 0.3, 0.1}, within(0.005));
  }

  @Test
  void aHotKeyLandsWhereItsOwnNameHashes() {
    Keys keys = new Keys(Long.MAX_VALUE, 0, Map.of("tenant-7", 0.4));
    int partition = KeyHash.partition(Client.JAVA, "tenant-7".getBytes(UTF_8), 12);
    assertThat(KeySet.of(keys, Client.JAVA).spread(12).share(partition))
        .isCloseTo(0.4 + 0.6 / 12, within(1e-9));
  }
}
