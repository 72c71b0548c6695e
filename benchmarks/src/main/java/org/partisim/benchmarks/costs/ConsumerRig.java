package org.partisim.benchmarks.costs;

import static com.google.common.base.Preconditions.checkState;
import static org.partisim.benchmarks.costs.Cost.COMMIT_OFFSET;
import static org.partisim.benchmarks.costs.Cost.COMMIT_REQUEST;
import static org.partisim.benchmarks.costs.Cost.POLL_CALL_PARTITION;
import static org.partisim.benchmarks.costs.Cost.POLL_DATA_PARTITION;
import static org.partisim.benchmarks.costs.Cost.POLL_KIB;
import static org.partisim.benchmarks.costs.Cost.POLL_RECORD;
import static org.partisim.benchmarks.costs.Cost.POLL_REQUEST;
import static org.partisim.benchmarks.costs.Cost.POLL_SCAN_PARTITION;

import com.google.common.io.Closer;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * Classic consumers of several widths, each with one broker across a loopback socket. A classic
 * consumer does all this work on the thread that polls.
 */
final class ConsumerRig implements Rig {
  private static final int MAX_POLL_RECORDS = 500;
  private static final List<Batches> SIZES =
      List.of(
          new Batches(1, 1, 100),
          new Batches(200, 1, 100),
          new Batches(5, 90, 10),
          new Batches(5, 490, 10),
          new Batches(5, 10, 1400));

  private final List<Client> clients = new ArrayList<>();

  ConsumerRig(int partitions, Closer closer) throws IOException {
    for (Topic topic : Topic.upTo(partitions)) {
      clients.add(new Client(topic, closer));
    }
  }

  @Override
  public void round(Samples samples) throws Exception {
    for (Batches size : SIZES) {
      for (Client client : clients) {
        client.read(samples, size.atMost(client.size));
      }
    }
    for (Client client : clients) {
      client.commit(samples);
    }
  }

  private static final class Client {
    private final int size;
    private final CannedBroker broker;
    private final KafkaConsumer<byte[], byte[]> consumer;

    Client(Topic topic, Closer closer) throws IOException {
      size = topic.size();
      broker = new CannedBroker(topic, closer);
      consumer =
          new KafkaConsumer<>(
              Map.of(
                  "bootstrap.servers",
                  broker.bootstrapServer(),
                  "group.id",
                  "costs",
                  "group.protocol",
                  "classic",
                  "enable.auto.commit",
                  false,
                  "enable.metrics.push",
                  false,
                  "max.poll.records",
                  MAX_POLL_RECORDS),
              new ByteArrayDeserializer(),
              new ByteArrayDeserializer());
      closer.register(() -> consumer.close(CloseOptions.timeout(Duration.ZERO)));
      consumer.assign(topic.partitions());
      topic.partitions().forEach(partition -> consumer.seek(partition, 0));
      // This finds the coordinator before a waiting fetch takes up the connection.
      consumer.commitSync();
      // The response that opens a session has to name every partition.
      broker.serve(new Batches(size, 1, 1));
      poll(size);
    }

    void read(Samples samples, Batches batches) throws Exception {
      broker.serve(batches);
      int furtherPolls = (batches.records() - 1) / MAX_POLL_RECORDS;
      samples.time(
          POLL_REQUEST
              .times(1)
              .and(POLL_SCAN_PARTITION, size)
              .and(POLL_CALL_PARTITION, (double) furtherPolls * size)
              .and(POLL_DATA_PARTITION, batches.count())
              .and(POLL_RECORD, batches.records())
              .and(POLL_KIB, batches.kib()),
          () -> poll(batches.records()));
    }

    void commit(Samples samples) throws Exception {
      samples.time(COMMIT_REQUEST.times(1).and(COMMIT_OFFSET, size), consumer::commitSync);
    }

    private void poll(int expected) {
      int records = 0;
      while (records < expected) {
        ConsumerRecords<byte[], byte[]> polled = consumer.poll(Duration.ofSeconds(30));
        checkState(!polled.isEmpty(), "No records came.");
        for (ConsumerRecord<byte[], byte[]> unused : polled) {
          records++;
        }
      }
      checkState(records == expected, "Expected %s records, but %s came.", expected, records);
    }
  }
}
