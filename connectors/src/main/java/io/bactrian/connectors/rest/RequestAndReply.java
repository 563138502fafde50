package io.bactrian.connectors.rest;

import io.bactrian.connectors.http.HttpReply;

/** A reply, with the call that it answers. */
record RequestAndReply(RestRequest call, HttpReply reply) {}
