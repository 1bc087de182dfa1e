#include <QAbstractItemModelTester>

#include "fuzz/targets.h"
#include "gui/fixture.h"
#include "state/case_study.h"
#include "state/coefficient_list.h"

namespace sparsel1::gui {
namespace {

using ::testing::StartsWith;

class Projects : public WithFiles {
 protected:
  Projects() {
    QObject::connect(&project, &Project::Failed,
                     [this](const QString& message) { failure = Plain(message); });
  }

  void Settle() {
    Await([this] { return project.is_idle(); });
  }
  void Open(const QString& path) {
    project.Open(path);
    Settle();
  }
  void Change(const std::function<void(Source&)>& change) {
    Source source = project.source();
    change(source);
    project.SetSource(source);
    Settle();
  }
  const gui::Run& Fit(const Settings& settings = {}) {
    project.SetSettings(settings);
    project.Start();
    Settle();
    return project.runs().back();
  }

  Project project;
  std::string failure;
};

TEST_F(Projects, TheCopiedCommandWritesTheExportedModel) {
  std::filesystem::rename(folder.path() / "customers.csv", folder.path() / "it's $HOME ü.csv");
  Open(PathOf("it's $HOME ü.csv"));
  Change([](Source& source) { source.SetRole("spend", ColumnType::kIgnored); });
  for (const Settings& settings : {Settings{.texts = {{"positive", "no"}}},
                                   {kFitJob, {{"c", "0.5"}, {"folds", "3"}}},
                                   {kFitJob, {{"solver", "ftrl"}}},
                                   {kPathJob, {{"solver", "stabilized"}}}}) {
    const gui::Run& run = Fit(settings);
    if (run.job == kCrossValidationJob) project.SetStep(run.outcome->result.simplest);
    project.Export("json", PathOf("exported.json"));
    Settle();
    EXPECT_EQ(Shell(run.Command() + " -q && cat model.json"), folder.Read("exported.json"))
        << Plain(run.Command());
  }
}

TEST_F(Projects, TheHeldOutScoreIsTheCommands) {
  Open(spambase);
  const gui::Run& run = Fit({kFitJob});
  EXPECT_EQ(project.data()->test->num_rows(), 690);
  EXPECT_THAT(
      Shell(run.Command() + " -q && sparsel1 evaluate model.json --holdout 0.2 --json " + spambase),
      HasSubstr(Plain(QString::number(project.assessment().diagnosis->metrics.auc.value(), 'f', 12)
                          .chopped(1))));
  Change([this](Source& source) { source.test_path = QString(spambase).replace("train", "test"); });
  Fit({kFitJob});
  EXPECT_EQ(project.assessment().diagnosis->metrics.num_rows, 1151);
  EXPECT_EQ(project.finished()->model().summary().num_rows, 3450);
}

TEST_F(Projects, RunsQueueUpAndCancellingKeepsWhatIsLearned) {
  Open(spambase);
  project.SetSettings({kFitJob, {{"solver", "ftrl"}, {"passes", "1000000"}}});
  project.Start();
  project.Start();
  project.SetSettings({kFitJob});
  project.Start();
  Await([this] { return project.runs()[0].trace.size() > 10; });
  project.Remove(2);
  project.Cancel();
  Settle();
  ASSERT_EQ(project.runs().size(), 2);
  EXPECT_TRUE(project.runs()[0].was_cancelled());
  EXPECT_GT(project.runs()[0].model().CountNonzeros(), 0);
  EXPECT_TRUE(project.runs()[1].model().summary().converged());
}

TEST_F(Projects, ALoadAndACrossValidationCanBeCancelledAndTheNextWorks) {
  project.Open(spambase);
  project.Cancel();
  Settle();
  EXPECT_FALSE(project.can_start());
  Open(spambase);
  project.SetSettings({kCrossValidationJob, {{"grid-size", "5000"}}});
  project.Start();
  Await([this] { return !project.runs()[0].trace.empty(); });
  project.Cancel();
  Settle();
  EXPECT_TRUE(project.runs()[0].was_cancelled());
  EXPECT_FALSE(project.runs()[0].outcome->result.scores.empty());
  EXPECT_TRUE(Fit({kFitJob}).model().summary().converged());
}

TEST_F(Projects, AProjectMovesWithItsDataAndOpensWithoutIt) {
  Open(PathOf("customers.csv"));
  Fit();
  project.SetStep(5);
  Fit({kFitJob, {{"solver", "truncated-gradient"}}});
  const std::vector<gui::Run> before = project.runs();
  EXPECT_TRUE(project.has_unsaved_work());
  project.Save(PathOf("p.sparsel1"));
  Settle();
  EXPECT_FALSE(project.has_unsaved_work());

  EXPECT_EQ(Shell("mkdir moved && mv p.sparsel1 customers.csv moved"), "");
  Open(PathOf("moved/p.sparsel1"));
  ASSERT_EQ(project.runs().size(), 2);
  EXPECT_EQ(project.runs()[0].model().intercept(), before[0].model().intercept());
  EXPECT_EQ(project.runs()[0].outcome->sizes, before[0].outcome->sizes);
  EXPECT_EQ(project.runs()[1].trace.size(), before[1].trace.size());
  EXPECT_EQ(Headline(project.assessment().diagnosis.value().metrics), before[1].held_out_score);

  EXPECT_EQ(Shell("sed -i 2d moved/customers.csv"), "");
  Open(PathOf("moved/p.sparsel1"));
  EXPECT_THAT(Plain(project.assessment().obstacle), HasSubstr("has changed"));
  EXPECT_EQ(Shell("rm moved/customers.csv"), "");
  Open(PathOf("moved/p.sparsel1"));
  EXPECT_THAT(Plain(project.data()->error), HasSubstr("customers.csv: cannot read"));
  EXPECT_NE(project.finished(), nullptr);
}

TEST_F(Projects, AFileOfFormat1Opens) {
  Open(SPARSEL1_SOURCE_DIR "/tests/io/format1/project.sparsel1");
  ASSERT_EQ(project.runs().size(), 2) << failure;
  EXPECT_EQ(project.source().roles.at("spend"), ColumnType::kIgnored);
  EXPECT_EQ(project.runs()[0].outcome->result.scores.size(), 3);
  EXPECT_EQ(project.runs()[0].model().FeatureName(project.runs()[0].model().ListedFeatures()[0]),
            "age");
  EXPECT_EQ(project.settings().solver(), "ftrl");
}

TEST_F(Projects, ABadProjectFileChangesNothing) {
  Open(PathOf("customers.csv"));
  for (const auto& [text, cause] :
       {std::pair{R"({"format":"sparsel1-project","version":2})", "format version 2"},
        {R"({"format":"sparsel1-project","version":1,"sou)", "not a whole sparsel1 project"},
        {"[]", "not a sparsel1 project"}}) {
    folder.Write("bad.sparsel1", text);
    Open(PathOf("bad.sparsel1"));
    EXPECT_THAT(failure, HasSubstr(cause));
    EXPECT_TRUE(project.can_start());
  }
}

TEST(Fuzzing, NoCommittedProjectShowsAFault) {
  EXPECT_GT(fuzz::Replay("project", fuzz::FuzzProject), 0);
}

TEST_F(Projects, ScoringKeepsEveryCellAndNeverReplacesData) {
  Open(PathOf("customers.csv"));
  const CaseStudy study(Fit({kFitJob}).outcome, 0);
  folder.Write("new.csv", "key,spend,<B>PLAN</B>,age\n007,30.5,=pro,25\n\n008,70,other,\n");
  project.ScoreFile(PathOf("new.csv"), PathOf("out.csv"));
  Settle();
  const QStringList lines = Text(folder.Read("out.csv")).split('\n');
  ASSERT_EQ(lines.size(), 4) << failure;
  EXPECT_EQ(Plain(lines[0]), "key,spend,<B>PLAN</B>,age,prediction,probability_yes");
  EXPECT_THAT(Plain(lines[1]), StartsWith("007,30.5,'=pro,25,"));
  EXPECT_THAT(
      Plain(
          study.Explain({{"age", "25"}, {"<b>plan</b>", "=pro"}, {"spend", "30,5"}}, 0.5).headline),
      HasSubstr(Plain(Percent(lines[1].section(',', -1).toDouble()))));
  project.ScoreFile(PathOf("new.csv"), PathOf("new.csv"));
  EXPECT_THAT(failure, HasSubstr("would replace"));
  project.Export("csv", PathOf("customers.csv"));
  EXPECT_THAT(failure, HasSubstr("this project's data"));
}

TEST_F(Projects, ANumberToPredictMakesARegression) {
  Open(PathOf("customers.csv"));
  Change([](Source& source) { source.SetRole("spend", ColumnType::kTarget); });
  EXPECT_THAT(Plain(Fit().held_out_score), StartsWith("RMSE"));
  EXPECT_EQ(project.assessment().diagnosis->residuals.size(), 80);
}

TEST_F(Projects, CoefficientsAreSortedAndSearched) {
  Open(spambase);
  CoefficientList list;
  const QAbstractItemModelTester tester(&list,
                                        QAbstractItemModelTester::FailureReportingMode::Fatal);
  const auto first = [&] {
    Await([&] { return !list.is_busy(); });
    return list.index(0, CoefficientList::kFeature).data().toString().toULongLong();
  };
  const gui::Run& run = Fit({kFitJob});
  list.Show(run.outcome, 0);
  list.sort(CoefficientList::kWeight, Qt::DescendingOrder);
  EXPECT_EQ(first(), run.model().Largest(1)[0]);
  list.sort(CoefficientList::kFeature, Qt::AscendingOrder);
  list.Search("52");
  EXPECT_EQ(first(), 52);
  EXPECT_EQ(list.rowCount(), 1);
}

}  // namespace
}  // namespace sparsel1::gui
