<?xml version="1.0" encoding="UTF-8"?>
<feature id="dev.heddle.feature" label="Heddle" version="${project.version}">
  <description>Write, check, draw and run .fabric models of interconnection networks.</description>
  <license url="https://www.apache.org/licenses/LICENSE-2.0">Apache License, Version 2.0</license>
  <plugin id="dev.heddle.eclipse" version="${project.version}" unpack="false"/>
</feature>
