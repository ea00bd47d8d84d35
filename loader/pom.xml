<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.loopwright</groupId>
    <artifactId>loopwright-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>loopwright-loader</artifactId>
  <description>Loads the native library in a jar that best fits the machine.</description>

  <properties>
    <maven.compiler.release>8</maven.compiler.release>
    <maven.compiler.testRelease>17</maven.compiler.testRelease>
    <!-- JSpecify's mark cannot be compiled for Java 8 without a warning. -->
    <nullaway.scope>AnnotatedPackages=dev.loopwright.loader</nullaway.scope>
  </properties>

  <dependencies>
    <!-- Inherited, and not for users of this jar. -->
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.loopwright</groupId>
      <artifactId>loopwright-test-tools</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestEntries>
              <Automatic-Module-Name>dev.loopwright.loader</Automatic-Module-Name>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
