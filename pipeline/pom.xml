<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.loopwright</groupId>
    <artifactId>loopwright-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>loopwright-pipeline</artifactId>
  <description>The config file, the wiring of passes, and the reports.</description>

  <dependencies>
    <dependency>
      <groupId>dev.loopwright</groupId>
      <artifactId>loopwright-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.loopwright</groupId>
      <artifactId>loopwright-target-riscv</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.loopwright</groupId>
      <artifactId>loopwright-target-simd</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.loopwright</groupId>
      <artifactId>loopwright-pass-distribute</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.loopwright</groupId>
      <artifactId>loopwright-pass-interchange</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.loopwright</groupId>
      <artifactId>loopwright-pass-flatten</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.loopwright</groupId>
      <artifactId>loopwright-pass-tile</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.loopwright</groupId>
      <artifactId>loopwright-pass-vplan</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.dagger</groupId>
      <artifactId>dagger</artifactId>
    </dependency>
    <dependency>
      <groupId>org.snakeyaml</groupId>
      <artifactId>snakeyaml-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.datatype</groupId>
      <artifactId>jackson-datatype-jdk8</artifactId>
    </dependency>
    <dependency>
      <groupId>com.samskivert</groupId>
      <artifactId>jmustache</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.loopwright</groupId>
      <artifactId>loopwright-test-kit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.loopwright</groupId>
      <artifactId>loopwright-loader</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
