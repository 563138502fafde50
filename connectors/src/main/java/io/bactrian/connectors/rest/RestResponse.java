package io.bactrian.connectors.rest;

import io.bactrian.connectors.http.HttpReply;

/** A reply, with the call that it answers. */
record RestResponse(RestRequest call, HttpReply reply) {}
