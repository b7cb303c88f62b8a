// The report's style sheet, heading and order of sections.
#include "report/page.hpp"

#include "common/wording.hpp"
#include "report/markup.hpp"

#include <fmt/core.h>

namespace populace::tools::report {
namespace {

constexpr std::string_view page_style = R"css(
:root{color-scheme:light dark;--paper:#fff;--ink:#1d232b;--soft:#5b6673;--rule:#dfe3e8;--well:#f4f6f8;--night:#2b3a6b26;
--rest:#d3d7dd;--walk:#8b95a1;--wall:#c9ced6;--lane:#e0e4e9;--flag:#b4451a;--heat:66,133,214;
--t0:#fbe3b0;--t1:#f8c267;--t2:#f2933b;--t3:#de5a2c;--t4:#ad2545;--t5:#5a1259}
@media(prefers-color-scheme:dark){:root{--paper:#15181d;--ink:#e4e8ed;--soft:#9aa5b1;--rule:#2e343d;--well:#1e2229;--night:#6f86d62b;
--rest:#aab0b9;--walk:#69737f;--wall:#3c434e;--lane:#2d333c;--flag:#f59a6b;--heat:58,120,196;
--t0:#46285e;--t1:#7a2c72;--t2:#b83c68;--t3:#e8634a;--t4:#f9a242;--t5:#fbea8c}}
body{margin:0 auto;padding:32px 24px 48px;max-width:1080px;background:var(--paper);color:var(--ink);
font:15px/1.45 system-ui,"Segoe UI",Roboto,"Helvetica Neue",Arial,sans-serif;overflow-wrap:anywhere}
h1{margin:0 0 4px;font-size:28px}
h2{margin:40px 0 8px;padding-top:16px;border-top:1px solid var(--rule);font-size:20px}
a{color:inherit}nav a{display:inline-block;margin-right:16px;font-size:14px;color:var(--soft)}
.note{margin:4px 0 12px;color:var(--soft)}
.tiles{display:flex;flex-wrap:wrap;gap:12px;margin:16px 0}
.tiles div{flex:1 1 130px;padding:10px 14px;border-radius:6px;background:var(--well);color:var(--soft);font-size:13px}
.tiles b{display:block;color:var(--ink);font-size:22px}
.by2,.by3{display:grid;gap:0 24px;grid-template-columns:repeat(2,minmax(0,1fr))}
.by3{grid-template-columns:repeat(3,minmax(0,1fr))}
@media(max-width:760px){.by2,.by3{grid-template-columns:minmax(0,1fr)}}
figure{margin:8px 0 12px;break-inside:avoid}figcaption{font-weight:600;font-size:14px}
small{font-weight:400;font-size:13px;color:var(--soft);margin-left:4px}
.legend{margin:4px 0 8px;font-size:12.5px}.legend span{display:inline-block;margin-right:10px}
.legend i{display:inline-block;width:11px;height:11px;margin-right:5px;border-radius:2px;background:currentColor;vertical-align:-1px;print-color-adjust:exact}
.legend .thin{width:16px;height:3px;vertical-align:3px}
svg{display:block;width:100%;height:auto;fill:currentColor}
text{fill:var(--soft);font-size:11px}text.x{text-anchor:middle}text.y{text-anchor:end}
text.on{fill:#10141a;pointer-events:none}
text.name{fill:var(--ink);font-size:12px;paint-order:stroke;stroke:var(--paper);stroke-width:3px;stroke-linejoin:round}
polyline{fill:none;stroke:currentColor;stroke-width:1.8;stroke-linejoin:round;stroke-linecap:round}
.dashed{stroke-dasharray:3 4;stroke-width:1.3}.faint{opacity:.28}.entry{stroke:var(--paper);stroke-width:.6}
.rule{fill:none;stroke:var(--rule)}.bar{fill:none;stroke:var(--soft)}
.map{margin:auto;background:var(--well);border-radius:6px}.map circle{stroke:var(--paper)}
.cells{fill:none;stroke:currentColor;shape-rendering:crispEdges}
.wide{overflow-x:auto;margin:8px 0}
table{border-collapse:collapse;font-size:13px;font-variant-numeric:tabular-nums;white-space:nowrap}
th,td{padding:3px 0 3px 24px;text-align:right;border-bottom:1px solid var(--rule)}
th{color:var(--soft);font-weight:600}th:first-child,td:first-child{padding-left:0;text-align:left}
.heat{width:100%}.heat th,.heat td{padding-left:8px}.heat th{padding-top:14px}
.heat .h{width:28px;padding-left:0;text-align:center;font-size:10.5px;background:rgba(var(--heat),calc(var(--v,0)*.8))}
dl,dd{margin:0}.findings{display:grid;grid-template-columns:180px minmax(0,1fr);gap:10px 16px;font-size:14px}
dt{grid-column:1;font-weight:600;color:var(--flag)}dd{grid-column:2}details dd{margin-top:10px}summary{cursor:pointer;color:var(--soft)}
dd b{margin-right:4px}
code{display:block;margin-top:2px;padding:3px 8px;border-radius:4px;background:var(--well);color:var(--soft);
font:12.5px/1.5 ui-monospace,Consolas,"DejaVu Sans Mono",monospace;white-space:pre-wrap;user-select:all}
.ink{color:var(--ink)}.night{color:var(--night)}.rest{color:var(--rest)}.walk{color:var(--walk)}.idle{color:#ff3b30}
.wall{color:var(--wall)}.lane{color:var(--lane)}
.t0{color:var(--t0)}.t1{color:var(--t1)}.t2{color:var(--t2)}.t3{color:var(--t3)}.t4{color:var(--t4)}.t5{color:var(--t5)}
.c0{color:#5b93d6}.c1{color:#f0964a}.c2{color:#5cb170}.c3{color:#b08ad6}.c4{color:#e5798c}.c5{color:#eccb52}.c6{color:#3fb5b0}
.c7{color:#b58a66}.c8{color:#a9d2f2}.c9{color:#b4d66e}.c10{color:#f5b5d3}.c11{color:#9a9a3c}.c12{color:#f7c9a0}.c13{color:#8583e8}
.c14{color:#96e0c8}.c15{color:#d46ac4}.c16{color:#d6cbf5}.c17{color:#cf9b17}.c18{color:#35c3ee}.c19{color:#d9704c}
)css";

std::string tiles_of(const Evidence& run) {
    std::string html;
    const auto add = [&html](const std::string& value, std::string_view meaning) {
        html += fmt::format("<div><b>{}</b>{}</div>", escaped(value), meaning);
    };
    add(whole_text(run.simulation.info().people), "people at the end");
    add(whole_text(run.simulation.info().places), "places");
    if (const double whole = run.summary.person_seconds(); whole > 0) {
        const std::vector<double> rows = run.summary.between(0, day).rows();
        double started = 0;
        for (const populace_tally& total : run.summary.totals()) {
            started += total.activity >= 0 ? static_cast<double>(total.started) : 0;
        }
        add(fmt::format("{:.1f}", started * day / whole), "activities a person-day");
        add(percent_text(rows.back() / whole), "of the time walking");
        add(percent_text(rows[rows.size() - 2] / whole), "with nothing to do");
    }
    if (run.comparison && !run.comparison->rows.empty()) {
        add(fmt::format("{:.1f}", run.comparison->mean()), "points from the survey");
    }
    return fmt::format("<div class=\"tiles\">{}</div>\n", html);
}

std::string heading_of(const Evidence& run) {
    const populace_world_info info = run.simulation.info();
    const populace_environment& start = run.recorder.start;
    std::string html =
        note(fmt::format("{} from {}, a {} in {}. Seed {}, state hash {:016x}.", duration_text(run.length()),
                         moment_text(start.time), start.weekday, start.season, info.seed, run.simulation.hash()));
    html += *info.credit != 0 ? note(info.credit) : "";
    html += tiles_of(run);
    if (!run.recorder.follows_everyone()) {
        html += note(
            fmt::format("Roles, needs, foot traffic and the change from day to day are from a sample of {} people.",
                        whole_text(static_cast<double>(run.recorder.followed()))));
    }
    return html;
}

} // namespace

std::string page_of(const Evidence& run) {
    struct Section {
        const char* id;
        const char* title;
        std::string (*write)(const Evidence&);
    };
    constexpr std::array sections{Section{"wrong", "What looks wrong", findings_section},
                                  Section{"hours", "Activities by hour", hours_section},
                                  Section{"survey", "Against the survey", survey_section},
                                  Section{"diaries", "Diaries", diaries_section},
                                  Section{"needs", "Needs", needs_section},
                                  Section{"places", "Places", occupancy_section},
                                  Section{"traffic", "Foot traffic", traffic_section},
                                  Section{"goods", "Goods and money", goods_section},
                                  Section{"population", "Population", population_section},
                                  Section{"change", "From day to day", change_section}};
    std::string links;
    std::string body;
    for (const Section& section : sections) {
        if (const std::string html = run.recorder.sky.empty() ? "" : section.write(run); !html.empty()) {
            links += fmt::format(R"(<a href="#{}">{}</a>)", section.id, section.title);
            body += fmt::format("<section id=\"{}\"><h2>{}</h2>\n{}</section>\n", section.id, section.title, html);
        }
    }
    const std::string_view name = run.simulation.info().name;
    return fmt::format("<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
                       "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
                       "<title>{0} · Populace report</title><style>{1}</style></head>\n"
                       "<body><header><h1>{0}</h1>\n{2}<nav>{3}</nav></header>\n{4}</body></html>\n",
                       escaped(name.empty() ? run.invocation.world : name), page_style, heading_of(run), links,
                       body.empty() ? note("Nothing happened in this run.") : body);
}

} // namespace populace::tools::report
