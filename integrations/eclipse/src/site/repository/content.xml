<?xml version="1.0" encoding="UTF-8"?>
<?metadataRepository version="1.1.0"?>
<!-- What p2's publisher would write, so that the build needs no Eclipse. RealEditorsTest installs from it. -->
<repository name="Heddle" type="org.eclipse.equinox.internal.p2.metadata.repository.LocalMetadataRepository" version="1">
  <units size="4">
    <unit id="dev.heddle.eclipse" version="${project.version}">
      <update id="dev.heddle.eclipse" range="[0.0.0,${project.version})" severity="0"/>
      <provides size="3">
        <provided namespace="org.eclipse.equinox.p2.iu" name="dev.heddle.eclipse" version="${project.version}"/>
        <provided namespace="osgi.bundle" name="dev.heddle.eclipse" version="${project.version}"/>
        <provided namespace="org.eclipse.equinox.p2.eclipse.type" name="bundle" version="1.0.0"/>
      </provides>
      <!-- The manifest's Require-Bundle. -->
      <requires size="12">
        <required namespace="osgi.bundle" name="org.eclipse.core.filebuffers" range="0.0.0"/>
        <required namespace="osgi.bundle" name="org.eclipse.core.filesystem" range="0.0.0"/>
        <required namespace="osgi.bundle" name="org.eclipse.core.resources" range="0.0.0"/>
        <required namespace="osgi.bundle" name="org.eclipse.core.runtime" range="0.0.0"/>
        <required namespace="osgi.bundle" name="org.eclipse.debug.ui" range="0.0.0"/>
        <required namespace="osgi.bundle" name="org.eclipse.jface.text" range="0.0.0"/>
        <required namespace="osgi.bundle" name="org.eclipse.ui" range="0.0.0"/>
        <required namespace="osgi.bundle" name="org.eclipse.ui.console" range="0.0.0"/>
        <required namespace="osgi.bundle" name="org.eclipse.ui.genericeditor" range="0.0.0"/>
        <required namespace="osgi.bundle" name="org.eclipse.ui.ide" range="0.0.0"/>
        <required namespace="osgi.bundle" name="org.eclipse.ui.views" range="0.0.0"/>
        <required namespace="osgi.bundle" name="org.eclipse.ui.workbench.texteditor" range="0.0.0"/>
      </requires>
      <artifacts size="1">
        <artifact classifier="osgi.bundle" id="dev.heddle.eclipse" version="${project.version}"/>
      </artifacts>
      <touchpoint id="org.eclipse.equinox.p2.osgi" version="1.0.0"/>
      <touchpointData size="1">
        <instructions size="1">
          <instruction key="manifest">Bundle-SymbolicName: dev.heddle.eclipse;singleton:=true&#xA;Bundle-Version: ${project.version}&#xA;</instruction>
        </instructions>
      </touchpointData>
    </unit>

    <unit id="dev.heddle.feature.feature.jar" version="${project.version}">
      <provides size="3">
        <provided namespace="org.eclipse.equinox.p2.iu" name="dev.heddle.feature.feature.jar" version="${project.version}"/>
        <provided namespace="org.eclipse.equinox.p2.eclipse.type" name="feature" version="1.0.0"/>
        <provided namespace="org.eclipse.update.feature" name="dev.heddle.feature" version="${project.version}"/>
      </provides>
      <filter>(org.eclipse.update.install.features=true)</filter>
      <artifacts size="1">
        <artifact classifier="org.eclipse.update.feature" id="dev.heddle.feature" version="${project.version}"/>
      </artifacts>
      <touchpoint id="org.eclipse.equinox.p2.osgi" version="1.0.0"/>
      <touchpointData size="1">
        <instructions size="1">
          <instruction key="zipped">true</instruction>
        </instructions>
      </touchpointData>
    </unit>

    <unit id="dev.heddle.feature.feature.group" version="${project.version}" singleton="false">
      <update id="dev.heddle.feature.feature.group" range="[0.0.0,${project.version})" severity="0"/>
      <properties size="3">
        <property name="org.eclipse.equinox.p2.name" value="Heddle"/>
        <property name="org.eclipse.equinox.p2.description" value="Write, check, draw and run .fabric models of interconnection networks."/>
        <property name="org.eclipse.equinox.p2.type.group" value="true"/>
      </properties>
      <provides size="1">
        <provided namespace="org.eclipse.equinox.p2.iu" name="dev.heddle.feature.feature.group" version="${project.version}"/>
      </provides>
      <requires size="2">
        <required namespace="org.eclipse.equinox.p2.iu" name="dev.heddle.eclipse" range="[${project.version},${project.version}]"/>
        <required namespace="org.eclipse.equinox.p2.iu" name="dev.heddle.feature.feature.jar" range="[${project.version},${project.version}]">
          <filter>(org.eclipse.update.install.features=true)</filter>
        </required>
      </requires>
      <touchpoint id="null" version="0.0.0"/>
      <licenses size="1">
        <license uri="https://www.apache.org/licenses/LICENSE-2.0">Apache License, Version 2.0</license>
      </licenses>
    </unit>

    <unit id="dev.heddle.category" version="${project.version}">
      <properties size="2">
        <property name="org.eclipse.equinox.p2.name" value="Heddle"/>
        <property name="org.eclipse.equinox.p2.type.category" value="true"/>
      </properties>
      <provides size="1">
        <provided namespace="org.eclipse.equinox.p2.iu" name="dev.heddle.category" version="${project.version}"/>
      </provides>
      <requires size="1">
        <required namespace="org.eclipse.equinox.p2.iu" name="dev.heddle.feature.feature.group" range="[${project.version},${project.version}]"/>
      </requires>
      <touchpoint id="null" version="0.0.0"/>
    </unit>
  </units>
</repository>
