package io.bactrian.app.console;

import static j2html.TagCreator.each;
import static j2html.TagCreator.p;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.connectors.WebhookSource;
import io.bactrian.ledger.LedgerException;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.message.Language;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.Route;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.BodyHandler;
import j2html.Config;
import j2html.rendering.FlatHtml;
import j2html.tags.DomContent;
import j2html.utils.EscapeUtil;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The console's addresses, behind its sign-in. All text is escaped, and cleared of secrets, in one place. */
public final class ConsoleRouter {
    private static final Logger LOG = LoggerFactory.getLogger(ConsoleRouter.class);
    private static final String LANGUAGE = "bactrian-language";

    private interface Handler {
        ConsoleResponse handle(ConsoleRequest request) throws IOException;
    }

    private final ConsoleContext console;
    private final ConsoleAuth auth;
    private final Config escaping;

    public ConsoleRouter(ConsoleContext console, ConsoleAuth auth) {
        this.console = console;
        this.auth = auth;
        this.escaping = Config.defaults()
                .withTextEscaper(
                        text -> EscapeUtil.escape(console.project().secrets().mask(text)));
    }

    /** Whatever is added to the router after this is behind the sign-in too. */
    public void mount(Router router) {
        router.route()
                .handler(ConsoleRouter::protect)
                .failureHandler(context -> context.response()
                        .setStatusCode(context.statusCode() / 100 == 4 ? context.statusCode() : 400)
                        .end());
        router.post().handler(BodyHandler.create(false).setBodyLimit(WebhookSource.MOST_BYTES));
        router.post("/login").handler(this::signIn);
        router.route().handler(this::requireSignIn);
        router.get("/console.js")
                .handler(context -> context.response()
                        .putHeader("Content-Type", "text/javascript; charset=utf-8")
                        .end(PageLayout.SCRIPT));

        ReconcilePage reconcile = new ReconcilePage();
        MappingEditorCache samplesCache = new MappingEditorCache(console);
        on(router.get("/"), request -> new OverviewPage(request).show());
        on(router.get("/scenario"), request -> new ScenarioPage(request).show());
        on(router.get("/mapping.csv"), request -> new ScenarioPage(request).download());
        on(router.get("/search"), request -> new RecordTracePage(request).show());
        on(router.get("/letters"), request -> new DeadLettersPage(request).show());
        on(router.get("/calls"), request -> new WebhookCallsPage(request).show());
        on(router.post("/calls"), request -> new WebhookCallsPage(request).call());
        on(router.get("/reconcile"), reconcile::show);
        on(router.post("/reconcile"), reconcile::start);
        on(router.get("/reconcile.csv"), reconcile::download);
        on(router.get("/mapping"), request -> new MappingEditorPage(request, samplesCache).show());
        on(router.post("/mapping"), request -> new MappingEditorPage(request, samplesCache).save());
        on(router.post("/mapping/try"), request -> new MappingEditorPage(request, samplesCache).attempt());
        on(router.post("/run"), request -> new ButtonActions(request).run());
        on(router.post("/backfill"), request -> new ButtonActions(request).backfill());
        on(router.post("/pause"), request -> new ButtonActions(request).pause(true));
        on(router.post("/resume"), request -> new ButtonActions(request).pause(false));
        on(router.post("/replay"), request -> new ButtonActions(request).replay());
        on(router.post("/discard"), request -> new ButtonActions(request).discard());
        on(router.get("/login"), request -> new ConsoleResponse.Redirect("/", ""));
        on(router.post("/logout"), request -> {
            auth.signOut(request.context());
            return new ConsoleResponse.Redirect("/", "");
        });
    }

    private static void protect(RoutingContext context) {
        context.response()
                .putHeader("Content-Security-Policy", PageLayout.POLICY)
                .putHeader("X-Content-Type-Options", "nosniff")
                .putHeader("Cache-Control", "no-store")
                .putHeader("Referrer-Policy", "no-referrer");
        context.next();
    }

    private void signIn(RoutingContext context) {
        if (auth.signIn(context)) {
            redirect(context, "/");
        } else {
            demandToken(context, true);
        }
    }

    private void requireSignIn(RoutingContext context) {
        if (!auth.hasToken(context) && auth.pass(context).isEmpty()) {
            demandToken(context, false);
        } else if (context.request().method().equals(HttpMethod.GET) || auth.isGenuine(context)) {
            context.next();
        } else {
            context.fail(403);
        }
    }

    /** A page that is refreshing itself must not go on showing old figures. */
    private void demandToken(RoutingContext context, boolean refused) {
        context.response()
                .setStatusCode(401)
                .putHeader("WWW-Authenticate", "Bearer")
                .putHeader("HX-Refresh", "true");
        send(context, PageLayout.signIn(request(context), refused));
    }

    /** In the language that was last chosen, else the project's if that is not English, else the browser's. */
    private ConsoleRequest request(RoutingContext context) {
        Optional<Language> chosen =
                context.queryParam("lang").stream().findFirst().flatMap(Language::find);
        chosen.ifPresent(language -> context.response()
                .addCookie(Cookie.cookie(LANGUAGE, language.tag())
                        .setPath("/")
                        .setMaxAge(Duration.ofDays(365).toSeconds())));
        Optional<Cookie> cookie = Optional.ofNullable(context.request().getCookie(LANGUAGE));
        Optional<String> accepted = Optional.ofNullable(context.request().getHeader("Accept-Language"));
        Language language = chosen.or(() -> cookie.map(Cookie::getValue).flatMap(Language::find))
                .or(() -> Optional.of(console.project().language()).filter(own -> own != Language.ENGLISH))
                .or(() -> accepted.flatMap(Language::find))
                .orElse(Language.ENGLISH);
        String proof = auth.pass(context).map(ConsoleAuth.SignIn::proof).orElse("");
        return new ConsoleRequest(console, context, language, proof);
    }

    private void on(Route route, Handler handler) {
        route.blockingHandler(context -> answer(request(context), handler), false);
    }

    private static ConsoleResponse attempt(Handler handler, ConsoleRequest request) {
        try {
            return handler.handle(request);
        } catch (ConfigException | RecordException e) {
            return problem(request, 400, Message.from(e));
        } catch (LedgerException | FatalFailure | TransientFailure e) {
            return problem(request, 503, Message.from(e));
        } catch (IOException | RuntimeException e) {
            LOG.error("a page of the console failed", e);
            return problem(request, 500, Message.of("label.something-unexpected-went-wrong"));
        }
    }

    private static ConsoleResponse problem(ConsoleRequest request, int status, Message words) {
        request.context().response().setStatusCode(status);
        String title = request.t("label.could-not-done");
        DomContent lines = each(request.say(words).lines().map(line -> p(line).withClass("bad")));
        return new ConsoleResponse.Screen(title, HtmlWidgets.card(title, lines));
    }

    private void answer(ConsoleRequest request, Handler handler) {
        ConsoleResponse answer = attempt(handler, request);
        RoutingContext context = request.context();
        Queue<String> news = auth.pass(context)
                .filter(any -> context.request().getHeader("HX-Request") == null)
                .map(ConsoleAuth.SignIn::news)
                .orElseGet(ArrayDeque::new);
        if (answer instanceof ConsoleResponse.Screen screen) {
            Stream<String> unread = Stream.generate(news::poll).takeWhile(Objects::nonNull);
            List<String> shown = unread.filter(words -> !words.isEmpty()).toList();
            send(context, PageLayout.around(request, screen, shown));
        } else if (answer instanceof ConsoleResponse.Fragment fragment) {
            send(context, fragment.content());
        } else if (answer instanceof ConsoleResponse.Redirect redirect) {
            news.add(redirect.news());
            redirect(context, redirect.url());
        } else if (answer instanceof ConsoleResponse.Csv csv) {
            attachment(context, csv.name()).end(csv.text());
        } else if (answer instanceof ConsoleResponse.Download download) {
            attachment(context, download.name())
                    .sendFile(download.file().toAbsolutePath().toString());
        }
    }

    private static HttpServerResponse attachment(RoutingContext context, String name) {
        String encoded = URLEncoder.encode(name, UTF_8).replace("+", "%20");
        return context.response()
                .putHeader("Content-Type", "text/csv; charset=utf-8")
                .putHeader("Content-Disposition", "attachment; filename*=UTF-8''" + encoded);
    }

    private static void redirect(RoutingContext context, String url) {
        context.response().setStatusCode(303).putHeader("Location", url).end();
    }

    private void send(RoutingContext context, DomContent content) {
        try {
            context.response()
                    .putHeader("Content-Type", "text/html; charset=utf-8")
                    .end(content.render(FlatHtml.inMemory(escaping)).toString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
