<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>cluster</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <properties>
    <offered>0.1</offered>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.heddle</groupId>
        <artifactId>heddle-maven-plugin</artifactId>
        <version>${heddle.version}</version>
        <configuration>
          <params>
            <offered>${offered}</offered>
          </params>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>check</goal>
              <goal>generate</goal>
              <goal>run</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
