package org.partisim.benchmarks.costs;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import org.apache.kafka.common.network.Send;
import org.apache.kafka.common.network.TransferableChannel;

/** Stands in for a socket: it collects the bytes of one message in memory. */
final class Wire implements TransferableChannel {
  private final ByteBuffer received;

  private Wire(long bytes) {
    received = ByteBuffer.allocate(Math.toIntExact(bytes));
  }

  /** The message as its receiver gets it, which is without the length in front. */
  static ByteBuffer carry(Send message) throws IOException {
    Wire wire = new Wire(message.size());
    while (!message.completed()) {
      message.writeTo(wire);
    }
    return wire.received.position(Integer.BYTES).slice();
  }

  @Override
  public int write(ByteBuffer source) {
    int bytes = source.remaining();
    received.put(source);
    return bytes;
  }

  @Override
  public long write(ByteBuffer[] sources) {
    return write(sources, 0, sources.length);
  }

  @Override
  public long write(ByteBuffer[] sources, int offset, int length) {
    long bytes = 0;
    for (int i = offset; i < offset + length; i++) {
      bytes += write(sources[i]);
    }
    return bytes;
  }

  @Override
  public long transferFrom(FileChannel file, long position, long count) throws IOException {
    int bytes = file.read(received.slice(received.position(), (int) count), position);
    received.position(received.position() + bytes);
    return bytes;
  }

  @Override
  public boolean hasPendingWrites() {
    return false;
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public void close() {}
}
