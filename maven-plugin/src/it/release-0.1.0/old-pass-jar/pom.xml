<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>old-pass-jar</artifactId>
  <version>1.0</version>
  <packaging>pom</packaging>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.loopwright</groupId>
        <artifactId>loopwright-maven-plugin</artifactId>
        <version>@project.version@</version>
        <configuration>
          <llvmDirectory>@project.basedir@/src/it/release-0.1.0/first-nest/src/main/llvm</llvmDirectory>
        </configuration>
        <dependencies>
          <!-- By path, since the repository holds today's build of the same coordinates. -->
          <dependency>
            <groupId>example</groupId>
            <artifactId>peel-pass</artifactId>
            <version>1.0</version>
            <scope>system</scope>
            <systemPath>@project.basedir@/src/it/release-0.1.0/old-pass-jar/peel-pass-1.0.jar</systemPath>
          </dependency>
        </dependencies>
        <executions>
          <execution>
            <goals>
              <goal>optimize</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
