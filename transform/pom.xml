<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.loopwright</groupId>
    <artifactId>loopwright-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>loopwright-transform</artifactId>
  <description>Checked loop transformations, and the schedule that records them.</description>

  <dependencies>
    <dependency>
      <groupId>dev.loopwright</groupId>
      <artifactId>loopwright-analysis</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.loopwright</groupId>
      <artifactId>loopwright-validator</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
