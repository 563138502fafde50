package io.bactrian.transforms.settings;

import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.message.MessageException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file or a command is wrong, and each line of the message says where and how to mend it. Nothing was read or written. */
public final class ConfigException extends MessageException {

    private final transient List<Message> faults;

    public ConfigException(String code, @Nullable Object... arguments) {
        this(Message.of(code, arguments));
    }

    public ConfigException(Message fault) {
        this(List.of(fault));
    }

    public ConfigException(List<Message> faults) {
        super(Message.join("\n", faults));
        this.faults = faults;
    }

    public List<Message> faults() {
        return faults;
    }
}
