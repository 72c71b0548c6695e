package org.partisim.benchmarks.costs;

import static com.google.common.base.Preconditions.checkState;
import static org.partisim.benchmarks.costs.Cost.SENDFILE_KIB;
import static org.partisim.benchmarks.costs.Cost.SENDFILE_PARTITION;
import static org.partisim.benchmarks.costs.Cost.SOCKET_KIB;
import static org.partisim.benchmarks.costs.Cost.SOCKET_MESSAGE;
import static org.partisim.benchmarks.costs.Cost.THREAD_HANDOFF;
import static org.partisim.benchmarks.costs.Cost.THREAD_WAKE;

import com.google.common.io.Closer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.function.UnaryOperator;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.network.ByteBufferSend;
import org.apache.kafka.common.network.NetworkSend;
import org.apache.kafka.common.network.PlaintextChannelBuilder;
import org.apache.kafka.common.network.Selector;
import org.apache.kafka.common.network.Send;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.record.internal.FileRecords;
import org.apache.kafka.common.requests.FetchResponse;
import org.apache.kafka.common.requests.ResponseHeader;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.internals.LogContext;

/**
 * Kafka's selector on a loopback socket, and a hand-off between two threads. On loopback the
 * writer's thread also runs the receiving side of TCP, and no network card is driven.
 */
final class SocketRig implements Rig {
  private static final String ECHO = "echo";
  private static final String SINK = "sink";
  private static final int BUFFER_BYTES = 128 << 10;
  private static final List<Integer> MESSAGE_BYTES = List.of(128, 16 << 10, 128 << 10);
  private static final List<Batches> FETCHES =
      List.of(new Batches(1, 1, 100), new Batches(50, 1, 100), new Batches(4, 1, 64 << 10));

  private final Selector selector;
  private final ByteBuffer payload = ByteBuffer.allocate(128 << 10);
  private final FileRecords segment;
  private final BlockingQueue<Object> requests = new ArrayBlockingQueue<>(1);
  private final BlockingQueue<Object> responses = new ArrayBlockingQueue<>(1);

  SocketRig(Closer closer) throws IOException {
    Metrics metrics = closer.register(new Metrics());
    PlaintextChannelBuilder plaintext = new PlaintextChannelBuilder(null);
    plaintext.configure(Map.of());
    selector = new Selector(600_000, metrics, Time.SYSTEM, "", plaintext, new LogContext());
    closer.register(selector::close);
    connect(ECHO, message -> message, closer);
    connect(SINK, message -> ByteBuffer.allocate(1), closer);
    segment = closer.register(FileRecords.open(Rig.scratchFolder(closer).resolve("log").toFile()));
    segment.append(new Batches(1, 1, 128 << 10).build(0));

    Thread handler = new Thread(this::answerRequests, "handler");
    handler.setDaemon(true);
    handler.start();
    closer.register(handler::interrupt);
  }

  private void connect(String id, UnaryOperator<ByteBuffer> responder, Closer closer)
      throws IOException {
    selector.connect(
        id, new LoopbackServer(responder, closer).address(), BUFFER_BYTES, BUFFER_BYTES);
    while (!selector.isChannelReady(id)) {
      selector.poll(100);
    }
  }

  private void answerRequests() {
    try {
      while (true) {
        responses.put(requests.take());
      }
    } catch (InterruptedException expected) {
      // The rig was closed.
    }
  }

  @Override
  public void round(Samples samples) throws Exception {
    for (int bytes : MESSAGE_BYTES) {
      Send message = ByteBufferSend.sizePrefixed(payload.clear().limit(bytes));
      samples.time(
          SOCKET_MESSAGE.times(2).and(SOCKET_KIB, 2 * bytes / 1024.0),
          () -> exchange(ECHO, message));
    }
    for (Batches batches : FETCHES) {
      Send response = fetchResponse(batches);
      samples.time(
          SOCKET_MESSAGE
              .times(2)
              .and(SENDFILE_PARTITION, batches.count())
              .and(SENDFILE_KIB, batches.kib()),
          () -> exchange(SINK, response));
    }
    long start = System.nanoTime();
    Usage handOff =
        Usage.of(
            () -> {
              requests.put(this);
              responses.take();
            });
    samples.add(THREAD_HANDOFF.times(2), Usage.delaySince(start));
    samples.add(THREAD_WAKE.times(1), handOff);
  }

  private Send fetchResponse(Batches batches) throws IOException {
    List<FetchResponseData.PartitionData> partitions = new ArrayList<>();
    for (int i = 0; i < batches.count(); i++) {
      partitions.add(
          new FetchResponseData.PartitionData()
              .setRecords(segment.slice(0, Batches.KEY_BYTES + batches.recordBytes())));
    }
    var topic = new FetchResponseData.FetchableTopicResponse().setPartitions(partitions);
    return FetchResponse.of(new FetchResponseData().setResponses(List.of(topic)))
        .toSend(new ResponseHeader(0, (short) 1), ApiKeys.FETCH.latestVersion());
  }

  private void exchange(String id, Send message) throws IOException {
    selector.send(new NetworkSend(id, message));
    do {
      selector.poll(1000);
      checkState(selector.disconnected().isEmpty(), "The connection was lost.");
    } while (selector.completedReceives().isEmpty());
  }
}
