package io.bactrian.sandbox.rest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.sandbox.Http;
import io.bactrian.sandbox.wire.Json;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CrmMetadataSimulatorTest {
    private final CrmMetadataSimulator api = CrmMetadataSimulator.start();

    @AfterEach
    void stop() {
        api.close();
    }

    @Test
    void describesTwelveObjectsInARootArray() {
        JsonNode objects = Json.parse(
                get("/services/objects", "Bearer " + CrmMetadataSimulator.TOKEN).body());

        assertThat(objects.findValuesAsText("Name")).hasSize(12).doesNotHaveDuplicates();
        assertThat(objects.findValues("custom"))
                .filteredOn(JsonNode::booleanValue)
                .hasSize(3);
        assertThat(objects.at("/9/fields/2").toString().replace('"', '\''))
                .isEqualTo("{'name':'Region__c','type':'picklist','length':255,'picklistValues':['华东','华南','华北']}");
    }

    @Test
    void refusesABareTokenAndAnotherPath() {
        assertThat(get("/services/objects", CrmMetadataSimulator.TOKEN).statusCode())
                .isEqualTo(401);
        assertThat(get("/services", "Bearer " + CrmMetadataSimulator.TOKEN).statusCode())
                .isEqualTo(404);
    }

    private HttpResponse<String> get(String path, String authorization) {
        return Http.send(HttpRequest.newBuilder(URI.create(api.url() + path)).header("Authorization", authorization));
    }
}
