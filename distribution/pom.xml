<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.partisim</groupId>
    <artifactId>partisim-parent</artifactId>
    <version>1.0.0</version>
  </parent>
  <artifactId>partisim</artifactId>
  <description>The installed program: start scripts, libraries and notices.</description>

  <properties>
    <format>dir</format>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.partisim</groupId>
      <artifactId>experiments</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- This module's jar is only a manifest, which lists the libraries in order. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <mainClass>org.partisim.experiments.cli.Main</mainClass>
              <addClasspath>true</addClasspath>
            </manifest>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>src/main/assembly/release.xml</descriptors>
              <formats>${format}</formats>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <recompressZippedFiles>false</recompressZippedFiles>
              <tarLongFileMode>posix</tarLongFileMode>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>archives</id>
      <activation>
        <property>
          <name>!launcher</name>
        </property>
      </activation>
      <properties>
        <format>tar.gz,zip</format>
      </properties>
    </profile>
  </profiles>
</project>
