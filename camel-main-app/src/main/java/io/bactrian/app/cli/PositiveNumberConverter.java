package io.bactrian.app.cli;

import io.bactrian.transforms.message.Message;
import picocli.CommandLine;

/** The value of a {@code --limit}. */
final class PositiveNumberConverter implements CommandLine.ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
        if (!text.matches("[1-9]\\d{0,8}")) {
            throw new CommandLine.TypeConversionException(
                    Message.of("cli.must-whole-number").toString());
        }
        return Integer.valueOf(text);
    }
}
