package io.bactrian.sandbox.jackyun;

import com.fasterxml.jackson.databind.JsonNode;

/** A method of the open platform. */
interface ApiMethodHandler {
    JsonNode answer(FormPost post);

    /** Which page of a read this call asks for, from 0. */
    default int page(FormPost post) {
        return Math.max(post.request().pageIndex(), 0);
    }
}
