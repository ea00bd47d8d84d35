<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>matrices</artifactId>
  <version>1.0</version>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.5</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.loopwright</groupId>
        <artifactId>loopwright-maven-plugin</artifactId>
        <version>@project.version@</version>
        <executions>
          <execution>
            <goals>
              <goal>compile</goal>
              <goal>optimize</goal>
              <goal>link</goal>
            </goals>
          </execution>
          <!-- Only for the comparison: the same source once more, with no pass. -->
          <execution>
            <id>plain</id>
            <goals>
              <goal>compile</goal>
              <goal>optimize</goal>
              <goal>link</goal>
            </goals>
            <configuration>
              <defines>CLASS=Plain</defines>
              <config>plain.yaml</config>
              <libraryName>plain</libraryName>
              <workDirectory>${project.build.directory}/plain-work</workDirectory>
              <outputDirectory>${project.build.directory}/plain</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
      </plugin>
    </plugins>
  </build>
</project>
