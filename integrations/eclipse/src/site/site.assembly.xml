<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>site</id>
  <formats><format>zip</format></formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <fileSets>
    <fileSet>
      <directory>src/site/repository</directory>
      <outputDirectory>.</outputDirectory>
      <filtered>true</filtered>
    </fileSet>
    <fileSet>
      <directory>target</directory>
      <outputDirectory>plugins</outputDirectory>
      <includes><include>dev.heddle.*_${project.version}.jar</include></includes>
    </fileSet>
    <fileSet>
      <directory>target/features</directory>
      <outputDirectory>features</outputDirectory>
      <includes><include>dev.heddle.*_${project.version}.jar</include></includes>
    </fileSet>
  </fileSets>
</assembly>
