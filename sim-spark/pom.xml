<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.partisim</groupId>
    <artifactId>partisim-parent</artifactId>
    <version>1.0.0</version>
  </parent>
  <artifactId>sim-spark</artifactId>
  <description>Runs a sweep's simulations on Apache Spark.</description>

  <dependencies>
    <dependency>
      <groupId>org.partisim</groupId>
      <artifactId>experiments</artifactId>
      <version>${project.version}</version>
      <exclusions>
        <!-- So that the jars gathered below are Spark's alone, in the versions Spark chose. -->
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-core_2.13</artifactId>
      <version>4.3.0</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Stands in for a Spark installation, for ./partisim and for the tests. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>provided</includeScope>
              <outputDirectory>${project.build.directory}/spark/jars</outputDirectory>
              <silent>true</silent>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
