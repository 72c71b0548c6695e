package org.partisim.benchmarks.costs;

import static com.google.common.base.Preconditions.checkState;
import static org.partisim.benchmarks.costs.Cost.ACKNOWLEDGE_RECORD;
import static org.partisim.benchmarks.costs.Cost.SENDER_BATCH;
import static org.partisim.benchmarks.costs.Cost.SENDER_DRAIN_PARTITION;
import static org.partisim.benchmarks.costs.Cost.SENDER_KIB;
import static org.partisim.benchmarks.costs.Cost.SENDER_PASS;
import static org.partisim.benchmarks.costs.Cost.SENDER_REQUEST;
import static org.partisim.benchmarks.costs.Cost.SENDER_SCAN_BATCH;
import static org.partisim.benchmarks.costs.Cost.SENDER_SCAN_PARTITION;
import static org.partisim.benchmarks.costs.Cost.SEND_BATCH;
import static org.partisim.benchmarks.costs.Cost.SEND_KIB;
import static org.partisim.benchmarks.costs.Cost.SEND_RECORD;

import com.google.common.io.Closer;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Idempotent producers of several widths, each with one broker across a loopback socket. */
final class ProducerRig implements Rig {
  /** Each fits in one request, and no batch fills. */
  private static final List<Batches> SIZES =
      List.of(
          new Batches(1, 1, 100),
          new Batches(10, 1, 100),
          new Batches(1000, 1, 100),
          new Batches(5, 200, 10),
          new Batches(5, 10, 1400));

  private final List<Client> clients = new ArrayList<>();

  ProducerRig(int partitions, Closer closer) throws Exception {
    for (Topic topic : Topic.upTo(partitions)) {
      String server = new CannedBroker(topic, closer).bootstrapServer();
      Client client = new Client(topic, new SteppedProducer(server, topic, closer));
      // A partition has no queue until it has had a record.
      for (int written = 0; written < topic.size(); written += 100) {
        client.write(new Samples(), new Batches(100, 1, 100).atMost(topic.size()));
      }
      clients.add(client);
    }
  }

  @Override
  public void round(Samples samples) throws Exception {
    for (Batches size : SIZES) {
      for (Client client : clients) {
        client.write(samples, size.atMost(client.topic.size()));
      }
    }
  }

  private static final class Client {
    private final Topic topic;
    private final SteppedProducer stepped;
    private int nextPartition;
    private int acknowledged;

    Client(Topic topic, SteppedProducer stepped) {
      this.topic = topic;
      this.stepped = stepped;
    }

    /** Fills batches, lets the sender find that they linger, and then has it send them. */
    void write(Samples samples, Batches batches) throws Exception {
      byte[] value = new byte[batches.recordBytes()];
      timeIdlePass(samples, 0);
      samples.time(
          SEND_RECORD
              .times(batches.records())
              .and(SEND_BATCH, batches.count())
              .and(SEND_KIB, batches.kib()),
          () -> send(batches, value));
      timeIdlePass(samples, batches.count());

      acknowledged = 0;
      stepped.accumulator.beginFlush();
      int passes = 0;
      Usage start = Usage.soFar();
      for (; stepped.accumulator.hasIncomplete(); passes++) {
        stepped.pass();
      }
      Usage sending = Usage.since(start);
      stepped.accumulator.awaitFlushCompletion();
      checkState(acknowledged == batches.records(), "Some records failed.");
      samples.add(
          passes(passes)
              .and(SENDER_SCAN_BATCH, batches.count())
              .and(SENDER_DRAIN_PARTITION, topic.size())
              .and(SENDER_REQUEST, 1)
              .and(SENDER_BATCH, batches.count())
              .and(SENDER_KIB, batches.kib())
              .and(ACKNOWLEDGE_RECORD, batches.records()),
          sending);
    }

    /** A real sender's passes follow each other closely, so an untimed one warms the cache. */
    private void timeIdlePass(Samples samples, int lingering) throws Exception {
      stepped.sender.wakeup();
      stepped.pass();
      stepped.sender.wakeup();
      samples.time(passes(1).and(SENDER_SCAN_BATCH, lingering), stepped::pass);
    }

    private Work passes(int passes) {
      return SENDER_PASS.times(passes).and(SENDER_SCAN_PARTITION, (double) passes * topic.size());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback counts the successes.
    private void send(Batches batches, byte[] value) {
      byte[] key = new byte[Batches.KEY_BYTES];
      Callback callback = (metadata, failure) -> acknowledged += failure == null ? 1 : 0;
      for (int i = 0; i < batches.records(); i++) {
        int partition = (nextPartition + i % batches.count()) % topic.size();
        stepped.producer.send(new ProducerRecord<>(topic.name(), partition, key, value), callback);
      }
      nextPartition = (nextPartition + batches.count()) % topic.size();
    }
  }
}
