package io.bactrian.connectors;

import io.bactrian.transforms.message.Message;

/**
 * A name in a mapped record that the target would pass over without a word.
 *
 * @param path dotted, from the top of the record
 */
public record UnknownField(String path, Message message) {}
