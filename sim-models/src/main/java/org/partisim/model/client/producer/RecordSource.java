package org.partisim.model.client.producer;

/** When an application wants to send each of its records. */
interface RecordSource {
  /** When the next record is due, or some time before that. */
  long nextAt();

  /** Takes some of the records that are due by a time, and returns how many. */
  long takeUntil(long time);

  /** When the last one taken was due. */
  long lastAt();

  /** How long before that those last taken had entered a pipeline. */
  default long ageNanos() {
    return 0;
  }

  /** The current rate, in records per nanosecond. */
  double perNano();

  /** The time up to which its records have been drawn, which in a lull lies well ahead. */
  long readUntil();
}
