package dev.heddle.tests.editor;

import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes a bare Eclipse with p2, from the bundles that Maven collected and the driver that plays the user, and installs
 * Heddle into it from the update site. p2 itself runs from those bundles too.
 */
final class EclipseWorkbench {
    private static final Path MODULE = Checkout.ROOT.resolve("integrations/eclipse");
    private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");
    private static final Map<String, Integer> START_LEVELS = Map.of(
            "org.eclipse.osgi",
            -1,
            "org.eclipse.equinox.simpleconfigurator",
            1,
            "org.apache.felix.scr",
            2,
            "org.eclipse.equinox.common",
            2,
            "org.eclipse.equinox.event",
            2,
            "org.eclipse.equinox.frameworkadmin.equinox",
            4,
            "org.eclipse.equinox.simpleconfigurator.manipulator",
            4,
            "org.eclipse.core.runtime",
            4);
    private static final String DRIVER_NEEDS =
            "org.eclipse.core.resources,org.eclipse.core.runtime,org.eclipse.debug.ui,org.eclipse.jface.text,"
                    + "org.eclipse.ui,org.eclipse.ui.console,org.eclipse.ui.ide,org.eclipse.ui.workbench.texteditor";

    private final Path home;
    private final Path tools;
    private final Map<String, String> versions = new TreeMap<>();

    EclipseWorkbench(Path home) {
        this.home = home;
        tools = home.resolve("tools");
    }

    /** Returns the launcher's jar. */
    Path install() throws IOException, InterruptedException {
        collectBundles();
        configureTools();
        String platform = home.resolve("platform").toUri().toString();
        p2(
                "publisher.FeaturesAndBundlesPublisher",
                "-source",
                tools,
                "-metadataRepository",
                platform,
                "-artifactRepository",
                platform,
                "-publishArtifacts");
        p2(
                "publisher.ProductPublisher",
                "-productFile",
                product(),
                "-metadataRepository",
                platform,
                "-artifactRepository",
                platform,
                "-append",
                "-flavor",
                "tooling",
                "-configs",
                "gtk.linux.x86_64");
        direct(platform, "bare");
        direct(
                "jar:" + MODULE.resolve("target/heddle-update-site.zip").toUri() + "!/",
                "dev.heddle.feature.feature.group");
        return home.resolve("eclipse/plugins").resolve(file("org.eclipse.equinox.launcher"));
    }

    private void direct(String repository, String unit) throws IOException, InterruptedException {
        p2(
                "director",
                "-repository",
                repository,
                "-installIU",
                unit,
                "-destination",
                home.resolve("eclipse"),
                "-bundlepool",
                home.resolve("eclipse"),
                "-profile",
                "Bare",
                "-profileProperties",
                "org.eclipse.update.install.features=true",
                "-p2.os",
                "linux",
                "-p2.ws",
                "gtk",
                "-p2.arch",
                "x86_64",
                "-roaming");
    }

    private void p2(String application, Object... arguments) throws IOException, InterruptedException {
        new Shell(home)
                .run(Stream.concat(
                                Stream.of(
                                        JAVA,
                                        "-XX:TieredStopAtLevel=1",
                                        "-jar",
                                        tools.resolve("plugins").resolve(file("org.eclipse.equinox.launcher")),
                                        "-consoleLog",
                                        "-nosplash",
                                        "-application",
                                        "org.eclipse.equinox.p2." + application),
                                Stream.of(arguments))
                        .toArray())
                .succeeded();
    }

    private String file(String bundle) {
        return bundle + "_" + versions.get(bundle) + ".jar";
    }

    private void collectBundles() throws IOException {
        Files.createDirectories(tools.resolve("plugins"));
        for (Path jar : Checkout.list(MODULE.resolve("workbench/target/plugins"), ".jar")) {
            add(jar);
        }
        List<Path> batik = Checkout.list(MODULE.resolve("workbench/target/batik"), ".jar");
        add(bundle(
                "org.apache.batik.css",
                batik.get(0).getParent(),
                Map.of(
                        "Bundle-Version",
                        "1.19.0",
                        "Bundle-ClassPath",
                        batik.stream().map(jar -> jar.getFileName().toString()).collect(Collectors.joining(",")),
                        "Export-Package",
                        "org.apache.batik.css.parser,org.w3c.css.sac;version=\"1.3.0\",org.w3c.css.sac.helpers;version=\"1.3.0\"",
                        "DynamicImport-Package",
                        "org.w3c.dom.*,org.xml.*,javax.*")));
        add(bundle(
                "dev.heddle.driver",
                MODULE.resolve("target/test-classes"),
                Map.of("Bundle-Version", "1.0.0", "Require-Bundle", DRIVER_NEEDS)));
    }

    private void configureTools() throws IOException {
        Checkout.write(
                tools.resolve("configuration/org.eclipse.equinox.simpleconfigurator/bundles.info"),
                "#encoding=UTF-8\n#version=1\n"
                        + versions.keySet().stream()
                                .map(name -> "%s,%s,plugins/%s,%d,%b\n"
                                        .formatted(
                                                name,
                                                versions.get(name),
                                                file(name),
                                                START_LEVELS.getOrDefault(name, 4),
                                                START_LEVELS.containsKey(name)))
                                .collect(Collectors.joining()));
        Checkout.write(tools.resolve("configuration/config.ini"), """
                osgi.framework=file:plugins/%s
                osgi.framework.extensions=reference:file:%s
                osgi.bundles=reference:file:%s@1:start
                org.eclipse.equinox.simpleconfigurator.configUrl=file:org.eclipse.equinox.simpleconfigurator/bundles.info
                osgi.bundles.defaultStartLevel=4
                """.formatted(
                        file("org.eclipse.osgi"),
                        file("org.eclipse.osgi.compatibility.state"),
                        file("org.eclipse.equinox.simpleconfigurator")));
    }

    private Path product() throws IOException {
        return Checkout.write(home.resolve("bare.product"), """
                <product uid="bare" name="Bare" version="1.0.0" application="org.eclipse.ui.ide.workbench" useFeatures="false" includeLaunchers="false">
                  <plugins>%s</plugins>
                  <configurations>%s</configurations>
                </product>
                """.formatted(
                versions.keySet().stream().map("<plugin id=\"%s\"/>"::formatted).collect(Collectors.joining()),
                START_LEVELS.entrySet().stream()
                        .map(level -> "<plugin id=\"%s\" autoStart=\"true\" startLevel=\"%d\"/>"
                                .formatted(level.getKey(), level.getValue()))
                        .collect(Collectors.joining())));
    }

    private void add(Path jar) throws IOException {
        try (JarFile bundle = new JarFile(jar.toFile())) {
            Attributes headers = bundle.getManifest().getMainAttributes();
            String name = headers.getValue("Bundle-SymbolicName").replaceFirst(";.*", "");
            versions.put(name, headers.getValue("Bundle-Version"));
            Files.copy(jar, tools.resolve("plugins").resolve(file(name)));
        }
    }

    private Path bundle(String name, Path folder, Map<String, String> headers) throws IOException {
        Manifest manifest = new Manifest();
        Map.of(
                        "Manifest-Version",
                        "1.0",
                        "Bundle-ManifestVersion",
                        "2",
                        "Bundle-SymbolicName",
                        name + ";singleton:=true")
                .forEach(manifest.getMainAttributes()::putValue);
        headers.forEach(manifest.getMainAttributes()::putValue);
        Path jar = home.resolve(name + ".jar");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest);
                Stream<Path> tree = Files.walk(folder)) {
            for (Path file : tree.filter(Files::isRegularFile).toList()) {
                out.putNextEntry(new JarEntry(folder.relativize(file).toString()));
                Files.copy(file, out);
            }
        }
        return jar;
    }
}
