package org.partisim.benchmarks.costs;

import com.google.common.io.Closer;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.function.UnaryOperator;

/** Answers messages that are framed as Kafka's are, on threads whose time isn't measured. */
final class LoopbackServer {
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final UnaryOperator<ByteBuffer> responder;

  LoopbackServer(UnaryOperator<ByteBuffer> responder, Closer closer) throws IOException {
    this.responder = responder;
    closer.register(listener);
    acceptNext();
  }

  InetSocketAddress address() {
    return new InetSocketAddress(listener.getInetAddress(), listener.getLocalPort());
  }

  private void acceptNext() {
    Thread thread = new Thread(this::serve, "loopback-server");
    thread.setDaemon(true);
    thread.start();
  }

  private void serve() {
    try (Socket socket = listener.accept()) {
      acceptNext();
      socket.setTcpNoDelay(true);
      DataInputStream in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
      while (true) {
        byte[] request = new byte[in.readInt()];
        in.readFully(request);
        ByteBuffer response = responder.apply(ByteBuffer.wrap(request));
        ByteBuffer framed = ByteBuffer.allocate(Integer.BYTES + response.remaining());
        socket.getOutputStream().write(framed.putInt(response.remaining()).put(response).array());
      }
    } catch (IOException expected) {
      // The client or the listener was closed.
    }
  }
}
