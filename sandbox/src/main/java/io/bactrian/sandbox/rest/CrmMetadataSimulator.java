package io.bactrian.sandbox.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.bactrian.sandbox.wire.Json;
import io.bactrian.sandbox.wire.Reply;
import java.util.List;

/** An invented CRM on loopback, which describes its objects in one nested array with no envelope. */
public final class CrmMetadataSimulator extends SingleEndpointSimulator {
    public static final String TOKEN = "Example-Object-Token-Not-Real";

    private CrmMetadataSimulator() {
        super("GET", "/services/objects", "Authorization", "Bearer " + TOKEN, call -> Reply.json(objects()));
    }

    public static CrmMetadataSimulator start() {
        return new CrmMetadataSimulator();
    }

    private static JsonNode objects() {
        return Json.array()
                .add(object("Account", "Account", "Industry", "Retail", "Logistics", "Manufacturing"))
                .add(object("Contact", "Contact", "Channel", "Email", "Phone"))
                .add(object("Lead", "Lead", "Rating", "Hot", "Warm", "Cold"))
                .add(object("Opportunity", "Opportunity", "Stage", "Qualifying", "Proposal", "Won", "Lost"))
                .add(object("Campaign", "Campaign", "Type", "Webinar", "Trade show"))
                .add(object("Case", "Support case", "Priority", "High", "Medium", "Low"))
                .add(object("Contract", "Contract", "Status", "Draft", "Active", "Expired"))
                .add(object("Product", "Product", "Family", "Hardware", "Service"))
                .add(object("Quote", "Quote", "Status", "Draft", "Sent", "Accepted"))
                .add(object("Store__c", "门店", "Region__c", "华东", "华南", "华北"))
                .add(object("Visit__c", "Site visit", "Outcome__c", "Ordered", "Follow up"))
                .add(object("Warranty__c", "Warranty", "Term__c", "1 year", "3 years"));
    }

    private static JsonNode object(String name, String label, String picklist, String... choices) {
        ObjectNode object = Json.object().put("Name", name).put("label", label).put("custom", name.endsWith("__c"));
        object.putArray("fields")
                .add(field("Id", "id", 18))
                .add(field("Name", "string", 80))
                .add(field(picklist, "picklist", 255, choices));
        return object;
    }

    private static JsonNode field(String name, String type, int length, String... choices) {
        ObjectNode field = Json.object().put("name", name).put("type", type).put("length", length);
        ArrayNode values = field.putArray("picklistValues");
        List.of(choices).forEach(values::add);
        return field;
    }
}
