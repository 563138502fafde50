package io.bactrian.transforms.settings;

import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.message.MessageException;
import java.util.List;

/** A file or a command is wrong, and each line of the message says where and how to mend it. Nothing was read or written. */
public final class ConfigException extends MessageException {
    private static final long serialVersionUID = 1L;

    private final transient List<Message> faults;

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
