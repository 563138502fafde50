package io.bactrian.routes.config;

import io.bactrian.connectors.Connector;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.FileLocation;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Loads the jars in a project's {@code lib/}: JDBC drivers, Camel components and connectors. Bactrian's own classes come first. */
final class ProjectLibraries {
    private ProjectLibraries() {}

    static ClassLoader of(List<Path> jars) {
        ClassLoader own = ProjectLibraries.class.getClassLoader();
        return jars.isEmpty()
                ? own
                : new URLClassLoader(jars.stream().map(ProjectLibraries::url).toArray(URL[]::new), own);
    }

    private static URL url(Path jar) {
        try {
            return jar.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** By type. */
    static Map<String, Connector> connectors(ClassLoader libraries) {
        try {
            return ServiceLoader.load(Connector.class, libraries).stream()
                    .map(ServiceLoader.Provider::get)
                    .collect(Collectors.toMap(
                            Connector::type, connector -> connector, (first, second) -> first, TreeMap::new));
        } catch (ServiceConfigurationError | LinkageError e) {
            throw new FileLocation("lib", 1).error("project.connector-here-cannot-loaded", Message.from(e));
        }
    }
}
