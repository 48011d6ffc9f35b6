<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>feature</id>
  <formats><format>jar</format></formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <fileSets>
    <fileSet>
      <directory>src/site/feature</directory>
      <outputDirectory>.</outputDirectory>
      <filtered>true</filtered>
    </fileSet>
  </fileSets>
</assembly>
