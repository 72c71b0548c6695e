package org.partisim.model.protocol;

/** Where clients' and followers' requests arrive at a broker. */
public interface DataPort {
  /** Reads a produce request off its connection. */
  void receive(ProduceRequest request);

  /** Appends its batches, once a thread has got to it. */
  void append(ProduceRequest request);

  /** Starts the fetch session that a request will use each time it is sent. */
  FetchRequest.Session openSession(FetchRequest request);

  /** Works out a Metadata response, and returns when it is ready to send. */
  long describe(int partitions, long responseBytes);
}
