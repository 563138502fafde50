package io.bactrian.transforms.settings;

import io.bactrian.transforms.message.Message;
import org.jspecify.annotations.Nullable;

/** A place in a project file. The file is named as the user would type it from the project folder. */
public record FileLocation(String file, int line) {
    public ConfigException error(String code, @Nullable Object... arguments) {
        return error(Message.of(code, arguments));
    }

    public ConfigException error(Message problem) {
        return new ConfigException(Message.text(this, ": ", problem.mapTexts(text -> text.replaceAll("\\R", " "))));
    }

    @Override
    public String toString() {
        return file + ":" + line;
    }
}
