package io.bactrian.app.console;

import io.bactrian.app.console.pages.AccountPage;
import io.bactrian.app.console.pages.ActivityPage;
import io.bactrian.app.console.pages.BrakeCard;
import io.bactrian.app.console.pages.ChangesPage;
import io.bactrian.app.console.pages.ConnectionsPage;
import io.bactrian.app.console.pages.DeadLetterActions;
import io.bactrian.app.console.pages.DeadLettersPage;
import io.bactrian.app.console.pages.FindingsPage;
import io.bactrian.app.console.pages.MappingEditorActions;
import io.bactrian.app.console.pages.MappingEditorCache;
import io.bactrian.app.console.pages.MappingEditorPage;
import io.bactrian.app.console.pages.MappingTableCard;
import io.bactrian.app.console.pages.NewScenarioPage;
import io.bactrian.app.console.pages.OverviewPage;
import io.bactrian.app.console.pages.PromotionCard;
import io.bactrian.app.console.pages.ReconcilePage;
import io.bactrian.app.console.pages.RecordListPage;
import io.bactrian.app.console.pages.RecordPage;
import io.bactrian.app.console.pages.RunActions;
import io.bactrian.app.console.pages.ScenarioPage;
import io.bactrian.app.console.pages.SearchPage;
import io.bactrian.app.console.pages.TaskPage;
import io.bactrian.app.console.pages.WebhookCallsPage;
import io.bactrian.app.console.web.ConsoleResponse;
import io.bactrian.app.console.web.ConsoleRoute;
import io.bactrian.ledger.UserStore.Role;
import io.vertx.core.http.HttpMethod;
import java.util.List;
import java.util.stream.Stream;

/** Every address of the console. A viewer's actions change nothing but the viewer's own password. */
public final class ConsoleRoutes {
    private ConsoleRoutes() {}

    public static List<ConsoleRoute> all() {
        return Stream.of(ofViewers(), ofOperators(), ofAdmins())
                .flatMap(List::stream)
                .toList();
    }

    private static List<ConsoleRoute> ofViewers() {
        Role role = Role.VIEWER;
        return List.of(
                get("/", role, request -> new OverviewPage(request).show()),
                get("/scenario", role, request -> new ScenarioPage(request).show()),
                get("/mapping.csv", role, request -> new MappingTableCard(request).download()),
                get("/search", role, request -> new SearchPage(request).show()),
                get("/record", role, request -> new RecordPage(request).show()),
                get("/records", role, request -> new RecordListPage(request).show()),
                post("/records", role, request -> new RecordListPage(request).choose()),
                post("/records/export", role, request -> new RecordListPage(request).export()),
                get("/letters", role, request -> new DeadLettersPage(request).show()),
                get("/findings", role, request -> new FindingsPage(request).show()),
                get("/reconcile", role, request -> new ReconcilePage(request).show()),
                post("/reconcile", role, request -> new ReconcilePage(request).start()),
                get("/calls", role, request -> new WebhookCallsPage(request).show()),
                get("/activity", role, request -> new ActivityPage(request).show()),
                get("/task", role, request -> new TaskPage(request).show()),
                get("/task/file", role, request -> new TaskPage(request).download()),
                post("/task/stop", role, request -> new TaskPage(request).stop()),
                get("/account", role, request -> new AccountPage(request).show()),
                post("/account", role, request -> new AccountPage(request).changePassword()),
                post("/logout", role, request -> new ConsoleResponse.Redirect("/")));
    }

    private static List<ConsoleRoute> ofOperators() {
        Role role = Role.OPERATOR;
        return List.of(
                post("/run", role, request -> new RunActions(request).run()),
                post("/stop", role, request -> new RunActions(request).stop()),
                post("/backfill", role, request -> new RunActions(request).backfill()),
                post("/pause", role, request -> new RunActions(request).pause(true)),
                post("/resume", role, request -> new RunActions(request).pause(false)),
                post("/resend", role, request -> new RunActions(request).resend()),
                post("/approve", role, request -> new BrakeCard(request).approve()),
                post("/replay", role, request -> new DeadLetterActions(request).replay(false)),
                post("/replay/claim", role, request -> new DeadLetterActions(request).replay(true)),
                post("/discard", role, request -> new DeadLetterActions(request).discard()),
                post("/findings/accept", role, request -> new FindingsPage(request).accept()),
                post("/recheck", role, request -> new FindingsPage(request).recheck()),
                post("/calls", role, request -> new WebhookCallsPage(request).call()),
                get("/changes", role, request -> new ChangesPage(request).show()),
                post("/plan", role, request -> new ChangesPage(request).plan()),
                get("/connections", role, request -> new ConnectionsPage(request).show()),
                post("/doctor", role, request -> new ConnectionsPage(request).test()));
    }

    private static List<ConsoleRoute> ofAdmins() {
        Role role = Role.ADMIN;
        MappingEditorCache cache = new MappingEditorCache();
        return List.of(
                get("/mapping", role, request -> MappingEditorPage.show(request, cache)),
                post("/mapping", role, request -> new MappingEditorActions(request, cache).save()),
                post("/mapping/try", role, request -> new MappingEditorActions(request, cache).attempt()),
                post(
                        "/promote/check",
                        role,
                        request -> PromotionCard.of(request).check()),
                post("/promote", role, request -> PromotionCard.of(request).promote()),
                post(
                        "/promote/revert",
                        role,
                        request -> PromotionCard.of(request).revert()),
                get("/new", role, request -> new NewScenarioPage(request).show()),
                post("/new/try", role, request -> new NewScenarioPage(request).attempt()),
                post("/new", role, request -> new NewScenarioPage(request).create()));
    }

    private static ConsoleRoute get(String path, Role role, ConsoleRoute.Handler handler) {
        return new ConsoleRoute(HttpMethod.GET, path, role, handler);
    }

    private static ConsoleRoute post(String path, Role role, ConsoleRoute.Handler handler) {
        return new ConsoleRoute(HttpMethod.POST, path, role, handler);
    }
}
