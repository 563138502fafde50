package io.bactrian.transforms.settings;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** A project file's text: UTF-8, or what its byte order mark says. */
public record TextFile(String name, String text) {
    public static final int MAX_BYTES = 1 << 20;

    public static TextFile decode(String name, byte[] bytes) {
        if (bytes.length > MAX_BYTES) {
            throw new FileLocation(name, 1).error("settings.file-larger-limit-mb");
        }
        try (Reader reader = new YamlUnicodeReader(new ByteArrayInputStream(bytes))) {
            StringWriter text = new StringWriter();
            reader.transferTo(text);
            return new TextFile(name, text.toString());
        } catch (IOException e) {
            throw new FileLocation(name, 1).error("settings.file-not-utf-text");
        }
    }
}
