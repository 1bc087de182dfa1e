#include "fuzz/targets.h"
#include "sparsel1/export.h"
#include "state/case_study.h"
#include "state/project_file.h"

namespace sparsel1::fuzz {

void FuzzProject(std::string_view bytes) {
  const QDir folder("/no/such/folder");
  MayBeRefused([&] {
    const gui::ProjectContents contents = gui::ParseProject(bytes, folder);
    // The window shows all this without looking for errors.
    MustWork([&] {
      gui::ParseProject(gui::SerializeProject(contents, folder), folder);
      (void)contents.settings.Problem(nullptr);
      for (const gui::Run& run : contents.runs) {
        (void)(run.Name() + run.SettingsText() + run.Warning() + run.Command());
        for (const Model& model : run.outcome->models())
          ExportCoefficients(model, run.outcome->deviations);
        const gui::CaseStudy study(run.outcome, run.step);
        (void)study.Explain(study.Inputs({}), 0.5);
      }
    });
  });
}

}  // namespace sparsel1::fuzz
