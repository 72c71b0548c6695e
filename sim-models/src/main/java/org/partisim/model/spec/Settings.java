package org.partisim.model.spec;

import static org.partisim.core.Time.MILLISECOND;
import static org.partisim.core.Time.NEVER;
import static org.partisim.core.Time.SECOND;

import java.math.BigDecimal;
import java.util.Map;
import java.util.TreeMap;

/** Stated settings over the defaults of one Kafka version and client library. */
public record Settings(Config config, KafkaVersion kafka, Client client) {
  public boolean isStated(Setting setting) {
    return config.values().containsKey(setting);
  }

  public String text(Setting setting) {
    String stated = config.values().get(setting);
    return stated != null ? stated : setting.defaultFor(kafka, client);
  }

  public long number(Setting setting) {
    return new BigDecimal(text(setting)).longValue();
  }

  public int integer(Setting setting) {
    return (int) Math.min(number(setting), Integer.MAX_VALUE);
  }

  public double decimal(Setting setting) {
    return Double.parseDouble(text(setting));
  }

  public boolean flag(Setting setting) {
    return Boolean.parseBoolean(text(setting));
  }

  /** A setting in milliseconds or seconds, as nanoseconds up to {@link Time#NEVER}. */
  public long nanos(Setting setting) {
    long unit = setting.type() == Setting.Type.SECONDS ? SECOND : MILLISECOND;
    // librdkafka takes fractions of a millisecond.
    return Math.min(NEVER / unit * unit, Math.round(decimal(setting) * unit));
  }

  /** These settings as one topic sees them: its own override the broker's. */
  public Settings forTopic(Config topic) {
    Map<Setting, String> merged = new TreeMap<>(config.values());
    merged.putAll(topic.values());
    return new Settings(new Config(merged), kafka, client);
  }

  /** The zone that {@code client.rack} names for a client in {@code ownZone}, or -1 for none. */
  public int rack(int ownZone) {
    String rack = text(Setting.CLIENT_RACK);
    if (rack.equals("auto")) {
      return ownZone;
    }
    return rack.matches("zone-\\d{1,6}") ? Integer.parseInt(rack.substring(5)) - 1 : -1;
  }

  /** Whether a client has a behaviour that the Java client gained in some release. */
  public boolean has(Feature feature) {
    return client == Client.LIBRDKAFKA || kafka.has(feature);
  }
}
