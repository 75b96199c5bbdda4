#include "modules/logs/reports/document.hpp"

#include "engine/core/packing.hpp"
#include "engine/core/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace framelab::logs {
namespace {

constexpr std::string_view page_style =
    "body{font:16px/1.5 system-ui,sans-serif;max-width:60rem;margin:2rem auto;padding:0 "
    "1rem;color:#161b26;overflow-wrap:anywhere}"
    "h1{font-size:1.5rem}h2{font-size:1.15rem;margin-top:2rem}img{width:100%;border-radius:8px}"
    "table{border-collapse:collapse}td,th{padding:.2rem .8rem;border-bottom:1px solid #c5ccd9;text-align:left}"
    ".number{text-align:right;font-variant-numeric:tabular-nums}.aside{color:#556074}"
    "@media(max-width:600px){h1{font-size:1.2rem}table{display:block;overflow-x:auto;font-size:.8rem;overflow-wrap:"
    "normal}td,th{padding:.2rem "
    ".3rem}}";

std::string escaped(std::string_view text) {
    std::string safe;
    for (const char c : printable(text)) {
        safe += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : std::string(1, c);
    }
    return safe;
}

std::string table_text(const Part& table) {
    std::vector<std::size_t> widths(table.rows[0].size());
    for (const std::vector<std::string>& row : table.rows) {
        std::transform(row.begin(), row.end(), widths.begin(), widths.begin(),
                       [](const std::string& cell, std::size_t width) { return std::max(cell.size(), width); });
    }
    std::string text;
    for (const std::vector<std::string>& row : table.rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            text += table.holds_numbers(i) ? fmt::format("  {:>{}}", row[i], widths[i])
                                           : fmt::format("  {:{}}", row[i], widths[i]);
        }
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

std::string table_html(const Part& table) {
    std::string html = "<table>\n";
    for (const std::vector<std::string>& row : table.rows) {
        html += "<tr>";
        for (std::size_t i = 0; i < row.size(); ++i) {
            html += fmt::format("<{0}{1}>{2}</{0}>", &row == table.rows.data() ? "th" : "td",
                                table.holds_numbers(i) ? " class=number" : "", escaped(row[i]));
        }
        html += "</tr>\n";
    }
    return html + "</table>\n";
}

} // namespace

Document in_sequence(std::initializer_list<Document> documents) {
    Document all;
    for (const Document& each : documents) {
        all.insert(all.end(), each.begin(), each.end());
    }
    return all;
}

std::string as_text(const Document& document) {
    std::string text;
    for (const Part& part : document) {
        switch (part.kind) {
        case Part::Kind::heading:
            text += '\n' + part.text + '\n';
            break;
        case Part::Kind::finding:
            text += fmt::format("{}\n   {}\n", part.text, part.advice);
            break;
        case Part::Kind::table:
        case Part::Kind::cures:
            text += table_text(part);
            break;
        case Part::Kind::chart:
            break;
        default:
            text += part.text + '\n';
        }
    }
    return text;
}

std::string as_html(const Document& document, Bytes chart, Bytes narrow_chart) {
    std::string html = fmt::format("<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n<meta name=viewport "
                                   "content=\"width=device-width\">\n<title>{}</title>\n<style>{}</style>\n",
                                   escaped(document.at(0).text), page_style);
    for (const Part& part : document) {
        const std::string text = escaped(part.text);
        switch (part.kind) {
        case Part::Kind::verdict:
        case Part::Kind::heading:
            html += fmt::format("<h{0}>{1}</h{0}>\n", part.kind == Part::Kind::verdict ? 1 : 2, text);
            break;
        case Part::Kind::finding:
            html += fmt::format("<p><strong>{}</strong><br>{}</p>\n", text, escaped(part.advice));
            break;
        case Part::Kind::text:
        case Part::Kind::aside:
            html += fmt::format("<p{}>{}</p>\n", part.kind == Part::Kind::aside ? " class=aside" : "", text);
            break;
        case Part::Kind::table:
        case Part::Kind::cures:
            html += table_html(part);
            break;
        case Part::Kind::chart:
            html += fmt::format("<picture><source media=\"(max-width:600px)\" srcset=\"data:image/png;base64,{}\">"
                                "<img alt=\"A chart of the frame times\" src=\"data:image/png;base64,{}\"></picture>\n",
                                base64(narrow_chart), base64(chart));
        }
    }
    return html + "</html>\n";
}

} // namespace framelab::logs
