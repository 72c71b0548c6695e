package org.partisim.experiments.importer;

import java.io.InputStream;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.server.log.remote.storage.LogSegmentData;
import org.apache.kafka.server.log.remote.storage.RemoteLogSegmentMetadata;
import org.apache.kafka.server.log.remote.storage.RemoteStorageManager;

/** A remote tier for the tests' broker that accepts every segment and keeps none. */
public final class ForgetfulRemoteStorage implements RemoteStorageManager {
  @Override
  public Optional<RemoteLogSegmentMetadata.CustomMetadata> copyLogSegmentData(
      RemoteLogSegmentMetadata segment, LogSegmentData data) {
    return Optional.empty();
  }

  @Override
  public InputStream fetchLogSegment(RemoteLogSegmentMetadata segment, int start) {
    return InputStream.nullInputStream();
  }

  @Override
  public InputStream fetchLogSegment(RemoteLogSegmentMetadata segment, int start, int end) {
    return InputStream.nullInputStream();
  }

  @Override
  public InputStream fetchIndex(RemoteLogSegmentMetadata segment, IndexType type) {
    return InputStream.nullInputStream();
  }

  @Override
  public void deleteLogSegmentData(RemoteLogSegmentMetadata segment) {}

  @Override
  public void configure(Map<String, ?> settings) {}

  @Override
  public void close() {}
}
