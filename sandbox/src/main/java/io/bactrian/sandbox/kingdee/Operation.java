package io.bactrian.sandbox.kingdee;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.bactrian.sandbox.wire.Json;
import java.util.Arrays;
import java.util.Optional;

/** The operations that are simulated, each with its parameters in their positional order. */
enum Operation {
    LOGIN_BY_SIGN("AuthService", "LoginBySign", "acctID username appId timestamp sign lcid"),
    LOGIN_BY_APP_SECRET("AuthService", "LoginByAppSecret", "acctID username appid appsecret lcid"),
    VALIDATE_USER("AuthService", "ValidateUser", "acctID username password lcid"),
    LOGOUT("AuthService", "Logout", ""),
    SAVE("DynamicFormService", "Save", "formid data"),
    BATCH_SAVE("DynamicFormService", "BatchSave", "formid data"),
    SUBMIT("DynamicFormService", "Submit", "formid data"),
    AUDIT("DynamicFormService", "Audit", "formid data"),
    UN_AUDIT("DynamicFormService", "UnAudit", "formid data"),
    CANCEL_ASSIGN("DynamicFormService", "CancelAssign", "formid data"),
    DELETE("DynamicFormService", "Delete", "formid data"),
    // The misspelling is the vendor's.
    EXCUTE_OPERATION("DynamicFormService", "ExcuteOperation", "formid opNumber data"),
    ALLOCATE("DynamicFormService", "Allocate", "formid data"),
    EXECUTE_BILL_QUERY("DynamicFormService", "ExecuteBillQuery", "data"),
    QUERY_BUSINESS_INFO("DynamicFormService", "QueryBusinessInfo", "data");

    static final String BASE_PATH = "/K3Cloud";

    private final String canonicalName;
    private final String path;
    private final String parameters;

    Operation(String service, String canonicalName, String parameters) {
        this.canonicalName = canonicalName;
        this.path = BASE_PATH + "/Kingdee.BOS.WebApi.ServicesStub." + service + "." + canonicalName + ".common.kdsvc";
        this.parameters = parameters;
    }

    static Optional<Operation> at(String path) {
        return Arrays.stream(values())
                .filter(operation -> operation.path.equalsIgnoreCase(path))
                .findFirst();
    }

    static Operation named(String name) {
        return Arrays.stream(values())
                .filter(operation -> operation.canonicalName.equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("No operation is called " + name));
    }

    String canonicalName() {
        return canonicalName;
    }

    /** The arguments by name, whether the body names them or lists them. */
    CaseInsensitiveJsonObject arguments(JsonNode body) {
        CaseInsensitiveJsonObject members = new CaseInsensitiveJsonObject(body);
        JsonNode listed = members.embedded("parameters");
        if (!listed.isArray()) {
            return members;
        }
        ObjectNode named = Json.object();
        String[] names = parameters.split(" ", -1);
        for (int index = 0; index < Math.min(names.length, listed.size()); index++) {
            named.set(names[index], listed.get(index));
        }
        return new CaseInsensitiveJsonObject(named);
    }
}
