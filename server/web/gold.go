package web

import (
	"context"
	"errors"

	"github.com/ddiboard/ddiboard/corpus/importer"
	"github.com/ddiboard/ddiboard/scoring"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/httpx"
	"github.com/ddiboard/ddiboard/server/tasks"
)

type goldPage struct {
	*tasks.GoldHistory
	// Ranking heads the figure that ranks.
	Ranking string
	// Relabelled is one page of the correction's changes.
	Relabelled []scoring.Relabel
	contest.Paging
	// Removed and Added are the first of the correction's.
	Removed, Added []string
	// Audit is that of a corrected split which was refused.
	Audit *importer.Audit
}

func showGold(r *request) error { return renderGold(r, nil) }

func renderGold(r *request, audit *importer.Audit) error {
	history, err := r.Tasks.GoldHistory(r, r.viewer, r.task())
	if err != nil {
		return err
	}
	page := goldPage{GoldHistory: history, Ranking: scoring.RankingTitle(history.Spec), Audit: audit}
	if history.Correction != nil {
		const listed = 1000
		diff := history.Correction.Diff
		page.Relabelled, page.Paging = contest.PageOf(diff.Changed, r.page(), contest.PageSize)
		page.Removed = diff.Removed[:min(len(diff.Removed), listed)]
		page.Added = diff.Added[:min(len(diff.Added), listed)]
	}
	return render(r, "gold", heading{"Gold", &history.Task, "organize", "gold"}, page)
}

func (r *request) doneWithGold(err error, notice string) error {
	return r.done(err, "/organize/tasks/"+r.task()+"/gold", notice)
}

// A correctionForm proposes new labels, or a new split.
type correctionForm struct {
	Labels, Note string
	SplitNote    string `form:"split_note"`
	AcceptLoss   bool   `form:"accept_loss"`
}

func proposeLabels(r *request) error {
	form := httpx.BindForm[correctionForm](r.form)
	service, slug := r.Tasks, r.task()
	return r.carryOut("Correcting the gold of "+slug, func(ctx context.Context, v contest.Viewer) handler {
		err := service.ProposeLabels(ctx, v, slug, form.Labels, form.Note)
		if errors.Is(err, contest.ErrRepeat) {
			err = nil
		}
		return answerCorrection(nil, err)
	})
}

func answerCorrection(audit *importer.Audit, err error) handler {
	return func(r *request) error {
		if err != nil {
			r.refuse(err)
			return renderGold(r, audit)
		}
		return r.doneWithGold(nil, "")
	}
}

func proposeSplit(r *request) error {
	posted, err := r.readCorpusForm()
	if err != nil {
		return err
	}
	form := httpx.BindForm[correctionForm](posted.Values)
	files, err := importer.Hold(posted.Files["test"])
	if err != nil {
		return err
	}
	service, slug := r.Tasks, r.task()
	return r.carryOut("Correcting the gold of "+slug, func(ctx context.Context, v contest.Viewer) handler {
		return answerCorrection(service.ProposeSplit(ctx, v, slug, files, form.AcceptLoss, form.SplitNote))
	})
}

func applyGold(r *request) error {
	err := r.Tasks.ApplyGold(r, r.viewer, r.task())
	return r.doneWithGold(err, "The boards change as soon as every run has its new score.")
}

func discardGold(r *request) error {
	return r.doneWithGold(r.Tasks.DiscardGold(r, r.viewer, r.task()), "The correction is discarded.")
}

type missedPage struct {
	Items []scoring.HardItem
	contest.Paging
	Phase string
}

func showMissed(r *request) error {
	h, err := r.organizerHeading("Missed by nearly all", "missed")
	if err != nil {
		return err
	}
	page := missedPage{Phase: r.http.Query("phase")}
	for _, phase := range h.Task.Phases {
		if page.Phase == "" && phase.Default {
			page.Phase = phase.Slug
		}
	}
	if page.Items, page.Paging, err = r.Leaderboard.HardItems(r, r.viewer, r.task(), page.Phase, r.page()); err != nil {
		return err
	}
	return render(r, "missed", h, page)
}
