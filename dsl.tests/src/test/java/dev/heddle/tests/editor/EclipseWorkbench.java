package dev.heddle.tests.editor;

import dev.heddle.tests.support.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Assembles an Eclipse from the bundles that Maven collected, the plug-in, and the driver that plays the user. */
final class EclipseWorkbench {
    private static final Path MODULE = Checkout.ROOT.resolve("integrations/eclipse");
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
            "org.eclipse.core.runtime",
            4);

    private final Path home;
    private final Map<String, String> files = new HashMap<>();
    private final StringBuilder bundles = new StringBuilder("#encoding=UTF-8\n#version=1\n");

    EclipseWorkbench(Path home) {
        this.home = home;
    }

    /** Returns the launcher's jar. */
    Path install() throws IOException {
        Files.createDirectories(home.resolve("plugins"));
        for (Path jar : Checkout.list(MODULE.resolve("workbench/target/plugins"), ".jar")) {
            add(jar);
        }
        add(Checkout.list(MODULE.resolve("target"), ".jar").get(0));
        List<Path> batik = Checkout.list(MODULE.resolve("workbench/target/batik"), ".jar");
        add(bundle(
                "org.apache.batik.css",
                batik.get(0).getParent(),
                Map.of(
                        "Bundle-Version", "1.19.0",
                        "Bundle-ClassPath",
                                batik.stream()
                                        .map(jar -> jar.getFileName().toString())
                                        .collect(Collectors.joining(",")),
                        "Export-Package",
                                "org.apache.batik.css.parser,org.w3c.css.sac;version=\"1.3.0\",org.w3c.css.sac.helpers;version=\"1.3.0\"",
                        "DynamicImport-Package", "org.w3c.dom.*,org.xml.*,javax.*")));
        add(
                bundle(
                        "dev.heddle.driver",
                        MODULE.resolve("target/test-classes"),
                        Map.of(
                                "Bundle-Version", "1.0.0",
                                "Require-Bundle",
                                        "org.eclipse.core.resources,org.eclipse.core.runtime,org.eclipse.jface.text,org.eclipse.ui,org.eclipse.ui.console,org.eclipse.ui.ide,org.eclipse.ui.workbench.texteditor")));
        Checkout.write(
                home.resolve("configuration/org.eclipse.equinox.simpleconfigurator/bundles.info"), bundles.toString());
        Checkout.write(home.resolve("configuration/config.ini"), """
                osgi.framework=file:plugins/%s
                osgi.bundles=reference:file:%s@1:start
                org.eclipse.equinox.simpleconfigurator.configUrl=file:org.eclipse.equinox.simpleconfigurator/bundles.info
                osgi.bundles.defaultStartLevel=4
                eclipse.application=org.eclipse.ui.ide.workbench
                """.formatted(
                        files.get("org.eclipse.osgi"), files.get("org.eclipse.equinox.simpleconfigurator")));
        return home.resolve("plugins").resolve(files.get("org.eclipse.equinox.launcher"));
    }

    private void add(Path jar) throws IOException {
        try (JarFile bundle = new JarFile(jar.toFile())) {
            Attributes headers = bundle.getManifest().getMainAttributes();
            String name = headers.getValue("Bundle-SymbolicName").replaceFirst(";.*", "");
            String version = headers.getValue("Bundle-Version");
            files.put(name, name + "_" + version + ".jar");
            Files.copy(jar, home.resolve("plugins").resolve(files.get(name)));
            bundles.append("%s,%s,plugins/%s,%d,%b\n"
                    .formatted(
                            name,
                            version,
                            files.get(name),
                            START_LEVELS.getOrDefault(name, 4),
                            START_LEVELS.containsKey(name)));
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
