package io.bactrian.app.importer;

import io.bactrian.app.importer.TranslatedValue.Constant;
import io.bactrian.app.importer.TranslatedValue.Operation;
import io.bactrian.app.importer.TranslatedValue.Test;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import net.sf.jsqlparser.JSQLParserException;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.CaseExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.NullValue;
import net.sf.jsqlparser.expression.SignedExpression;
import net.sf.jsqlparser.expression.TrimFunction;
import net.sf.jsqlparser.expression.WhenClause;
import net.sf.jsqlparser.expression.operators.conditional.AndExpression;
import net.sf.jsqlparser.expression.operators.conditional.OrExpression;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.parser.TokenMgrException;

/** Translates the MySQL expression of a {@code _function}. Values are bound, where Qeasy pastes them in. */
final class SqlTranslator {
    private static final int LONGEST = 2000;

    /** The parser's time grows very fast with the depth. */
    private static final int DEEPEST = 12;

    private static final Pattern LINE_FIELD = Pattern.compile("\\{\\{\\s*([^{}|]+)\\.([^{}|.\\s]+)\\s*(\\|[^{}]*)?}}");

    /** Texts and placeholders, which the parser sees only as generated names. */
    private static final Pattern OPERAND = Pattern.compile(
            "'(?:[^'\\\\]++|''|\\\\.)*+'|\"(?:[^\"\\\\]++|\"\"|\\\\.)*+\"|" + ValueTranslator.PLACEHOLDER.pattern(),
            Pattern.DOTALL);

    private static final Pattern OPERAND_NAME = Pattern.compile("operand_\\d+_");
    private static final Map<String, String> COMPARISONS =
            Map.of("=", "==", "<>", "!=", "!=", "!=", "<", "<", "<=", "<=", ">", ">", ">=", ">=");

    /** How tightly each binds. */
    private static final Map<String, Integer> ARITHMETIC = Map.of("+", 1, "-", 1, "*", 2, "/", 2, "%", 2);

    private final Map<String, String> operands;
    private final ValueTranslator values;

    private SqlTranslator(Map<String, String> operands, ValueTranslator values) {
        this.operands = operands;
        this.values = values;
    }

    static TranslatedValue translate(String text, ValueTranslator values) {
        Map<String, String> operands = new HashMap<>();
        String sql = OPERAND.matcher(text).replaceAll(operand -> {
            String name = "operand_" + operands.size() + "_";
            operands.put(name, operand.group());
            return " " + name + " ";
        });
        if (sql.length() > LONGEST || CCJSqlParserUtil.getNestingDepth(sql) > DEEPEST) {
            throw new UntranslatableException("qeasy.too-long-one-expression");
        }
        try {
            return new SqlTranslator(operands, values)
                    .term(CCJSqlParserUtil.parseCondExpression(sql.isBlank() ? "?" : sql, false));
        } catch (JSQLParserException | TokenMgrException e) {
            throw new UntranslatableException("qeasy.not-whole-expression-mysql");
        }
    }

    static String condition(TranslatedValue term) {
        return term instanceof Test test ? test.condition() : "number(" + term.code() + " ?? 0) != 0";
    }

    private TranslatedValue term(Expression sql) {
        if (sql instanceof BinaryExpression binary) {
            return binary(binary);
        }
        if (sql instanceof NotExpression not) {
            return new Test("!(" + condition(term(not.getExpression())) + ")");
        }
        if (sql instanceof IsNullExpression test) {
            return new Test(term(test.getLeftExpression()).operand() + (test.isNot() ? " != null" : " == null"));
        }
        if (sql instanceof InExpression in && in.getRightExpression() instanceof ExpressionList<?> list) {
            return new Test(term(in.getLeftExpression()).operand()
                    + (in.isNot() ? " !~ " : " =~ ")
                    + list.stream().map(item -> term(item).code()).collect(Collectors.joining(", ", "[", "]")));
        }
        if (sql instanceof CaseExpression choice) {
            return choice(choice);
        }
        return sql instanceof Function function ? call(function) : value(sql);
    }

    private TranslatedValue binary(BinaryExpression sql) {
        String operator = sql.getStringExpression();
        TranslatedValue left = term(sql.getLeftExpression());
        TranslatedValue right = term(sql.getRightExpression());
        if (sql instanceof OrExpression) {
            return new Test("(" + condition(left) + " || " + condition(right) + ")");
        }
        if (sql instanceof AndExpression) {
            return new Test(condition(left) + " && " + condition(right));
        }
        if (COMPARISONS.containsKey(operator)) {
            return new Test(left.operand() + " " + COMPARISONS.get(operator) + " " + right.operand());
        }
        Integer rank = Optional.ofNullable(ARITHMETIC.get(operator)).orElseThrow(() -> unexpected(operator));
        boolean chained = sql.getLeftExpression() instanceof BinaryExpression inner
                && rank.equals(ARITHMETIC.get(inner.getStringExpression()));
        return new Operation((chained ? left.code() : left.operand()) + " " + operator + " " + right.operand());
    }

    private TranslatedValue value(Expression sql) {
        if (sql instanceof ParenthesedExpressionList<?> list && list.size() == 1) {
            return term(list.get(0));
        }
        if (sql instanceof SignedExpression signed && signed.getSign() == '-') {
            return new Operation("-" + term(signed.getExpression()).operand());
        }
        if (sql instanceof TrimFunction trim
                && trim.getTrimSpecification() == null
                && trim.getFromExpression() == null) {
            return TranslatedValue.call("trim", term(trim.getExpression()));
        }
        if (sql instanceof NullValue) {
            return new TranslatedValue.Atom("null");
        }
        String operand = operands.get(sql.toString());
        if (operand == null) {
            return Constant.number(sql.toString()).orElseThrow(() -> unexpected(asWritten(sql)));
        }
        if (operand.startsWith("{")) {
            return values.template(operand);
        }
        TranslatedValue text = values.template(unquote(operand));
        // Pasted between quotes, a missing value is empty text.
        return text instanceof TranslatedValue.Atom || text instanceof Operation
                ? new Operation(text.operand() + " ?? ''")
                : text;
    }

    private TranslatedValue call(Function sql) {
        String name = sql.getName().toUpperCase(Locale.ROOT);
        List<? extends Expression> arguments =
                sql.getParameters() == null ? List.<Expression>of() : sql.getParameters();
        Function plain = new Function().withName(sql.getName()).withParameters(sql.getParameters());
        if (!sql.toString().equals(plain.toString())) {
            throw unexpected(asWritten(sql));
        }
        return name.equals("SUM") && arguments.size() == 1
                ? total(arguments.get(0))
                : SqlFunctionTranslator.call(
                        name, arguments.stream().map(this::term).toList());
    }

    private TranslatedValue choice(CaseExpression sql) {
        TranslatedValue subject = sql.getSwitchExpression() == null ? null : term(sql.getSwitchExpression());
        StringBuilder code = new StringBuilder();
        for (WhenClause branch : sql.getWhenClauses()) {
            TranslatedValue when = term(branch.getWhenExpression());
            String test = subject == null ? condition(when) : subject.operand() + " == " + when.operand();
            code.append(test + " ? " + term(branch.getThenExpression()).operand() + " : ");
        }
        Expression otherwise = sql.getElseExpression();
        return new Operation(
                code + (otherwise == null ? "null" : term(otherwise).operand()));
    }

    /** Kept in a field of its own, since the lines are overwritten before the record is mapped. */
    private TranslatedValue total(Expression sql) {
        Matcher first = LINE_FIELD.matcher(asWritten(sql));
        if (!first.find()) {
            throw new UntranslatableException("qeasy.sum-needs-field-list");
        }
        String list = first.group(1);
        QeasyFieldScope scope = values.scope();
        QeasyFieldScope line = scope.inside(list);
        TranslatedValue each = new SqlTranslator(operands, new ValueTranslator(line)).term(sql);
        boolean bare = QeasyPathResolver.NAME.matcher(each.code()).matches()
                && each.code().equals(first.group(2));
        TranslatedValue lines = bare ? scope.list(list) : scope.copy(list, line, Map.of("value", each.setting()));
        TranslatedValue column = TranslatedValue.call("pluck", lines, new Constant(bare ? each.code() : "value"));
        return scope.keep("linesTotal", TranslatedValue.call("sum", column));
    }

    private String asWritten(Expression sql) {
        return OPERAND_NAME
                .matcher(sql.toString())
                .replaceAll(name -> Matcher.quoteReplacement(operands.getOrDefault(name.group(), name.group())));
    }

    static UntranslatableException unexpected(String words) {
        return new UntranslatableException("qeasy.not-understood-here", words);
    }

    private static String unquote(String token) {
        String quote = token.substring(0, 1);
        return Pattern.compile(quote + quote + "|\\\\(.)", Pattern.DOTALL)
                .matcher(token.substring(1, token.length() - 1))
                .replaceAll(escape -> Matcher.quoteReplacement(
                        switch (escape.group(1) == null ? quote : escape.group(1)) {
                            case "n" -> "\n";
                            case "r" -> "\r";
                            case "t" -> "\t";
                            case "'", "\"", "\\" -> escape.group().substring(1);
                            default -> throw unexpected(escape.group());
                        }));
    }
}
