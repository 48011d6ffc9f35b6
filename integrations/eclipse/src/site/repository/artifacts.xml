<?xml version="1.0" encoding="UTF-8"?>
<?artifactRepository version="1.1.0"?>
<repository name="Heddle" type="org.eclipse.equinox.p2.artifact.repository.simpleRepository" version="1">
  <mappings size="2">
    <rule filter="(classifier=osgi.bundle)" output="${repoUrl}/plugins/dev.heddle.eclipse_${project.version}.jar"/>
    <rule filter="(classifier=org.eclipse.update.feature)" output="${repoUrl}/features/dev.heddle.feature_${project.version}.jar"/>
  </mappings>
  <artifacts size="2">
    <artifact classifier="osgi.bundle" id="dev.heddle.eclipse" version="${project.version}"/>
    <artifact classifier="org.eclipse.update.feature" id="dev.heddle.feature" version="${project.version}"/>
  </artifacts>
</repository>
