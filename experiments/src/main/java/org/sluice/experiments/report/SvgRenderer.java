package org.sluice.experiments.report;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;
import org.sluice.core.Json;
import tools.jackson.databind.JsonNode;

/** Draws charts without a browser, by running the page's own scripts in Rhino. For one thread. */
final class SvgRenderer implements AutoCloseable {
    private static final Pattern NOT_XML = Pattern.compile("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}]");

    private final Context context = Context.enter();
    private final Scriptable scope;

    SvgRenderer() {
        // ECharts is too large to compile in less time than interpreting it takes.
        context.setInterpretedMode(true);
        scope = context.initSafeStandardObjects();
        context.evaluateString(scope, Resources.text("export.js"), "export.js", 1, null);
        context.evaluateString(scope, Resources.echarts(), "echarts.js", 1, null);
        context.evaluateString(scope, Resources.text("charts.js"), "charts.js", 1, null);
    }

    void write(Figure.Variant chart, OutputStream out) throws IOException {
        String tree = ScriptableObject.callMethod(
                        context, scope, "renderSvg", new Object[] {chart.json().toString()})
                .toString();

        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out, "UTF-8");
            write(Json.MAPPER.readTree(tree), xml);
            xml.close();
        } catch (XMLStreamException e) {
            throw new IOException(e);
        }
    }

    @Override
    public void close() {
        context.close();
    }

    private static void write(JsonNode element, XMLStreamWriter xml) throws XMLStreamException {
        xml.writeStartElement(element.path("tag").asString());
        for (Map.Entry<String, JsonNode> attribute : element.path("attrs").properties()) {
            if (!attribute.getValue().isNull()) {
                xml.writeAttribute(attribute.getKey(), attribute.getValue().asString(""));
            }
        }
        xml.writeCharacters(NOT_XML.matcher(element.path("text").asString("")).replaceAll(" "));
        for (JsonNode child : element.path("children")) {
            write(child, xml);
        }
        xml.writeEndElement();
    }
}
