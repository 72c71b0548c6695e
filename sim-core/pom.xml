<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.partisim</groupId>
    <artifactId>partisim-parent</artifactId>
    <version>1.0.0</version>
  </parent>
  <artifactId>sim-core</artifactId>
  <description>Clock, event queue, random streams, queued resources and statistics.</description>

  <dependencies>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
    </dependency>
  </dependencies>
</project>
