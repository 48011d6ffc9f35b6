<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.heddle</groupId>
    <artifactId>heddle</artifactId>
    <version>0.1.0</version>
    <relativePath>../..</relativePath>
  </parent>

  <artifactId>vscode</artifactId>
  <packaging>pom</packaging>
  <description>The VS Code extension, packaged by npm as target/heddle.vsix.</description>

  <dependencies>
    <dependency>
      <groupId>dev.heddle</groupId>
      <artifactId>cli</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <configuration><executable>npm</executable></configuration>
        <executions>
          <execution>
            <id>install</id>
            <phase>package</phase>
            <goals><goal>exec</goal></goals>
            <configuration><commandlineArgs>ci --ignore-scripts --no-audit --no-fund</commandlineArgs></configuration>
          </execution>
          <execution>
            <id>package</id>
            <phase>package</phase>
            <goals><goal>exec</goal></goals>
            <configuration><commandlineArgs>run package</commandlineArgs></configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
