package contest

// A Limit bounds what one campaign may take of the server. Only admins set it.
type Limit struct {
	// Key names it in a campaign file and in the database, and Label on a page.
	Key, Label string
	Default    int
}

// The limits that a campaign has.
var (
	TaskLimit     = Limit{Key: "tasks", Label: "Tasks", Default: 10}
	StorageLimit  = Limit{Key: "stored_mib", Label: "MiB stored", Default: 2048}
	TrainingLimit = Limit{Key: "trainings", Label: "Trainings", Default: 100}
	MailLimit     = Limit{Key: "mails_per_day", Label: "Mails a day", Default: 2000}

	Limits = []Limit{TaskLimit, StorageLimit, TrainingLimit, MailLimit}
)

// Limit returns the most that the campaign may have of something. The home campaign has no defaults.
func (c *Campaign) Limit(limit Limit) (most int, limited bool) {
	if most, set := c.Limits[limit.Key]; set {
		return most, true
	}
	return limit.Default, !c.IsHome()
}

// RequireRoomForTask refuses one task more than the campaign may have.
func (c *Campaign) RequireRoomForTask() error {
	if most, limited := c.Limit(TaskLimit); limited && len(c.Tasks) >= most {
		const problem = "The campaign has reached its limit on tasks, which is %d. " +
			"Delete a task, or ask one of the server's admins to raise the limit."
		return Errorf(Conflict, problem, most)
	}
	return nil
}

// RequireRoomFor refuses what would bring the campaign's stored bytes to a total above its limit.
func (c *Campaign) RequireRoomFor(what string, total int64) error {
	if most, limited := c.Limit(StorageLimit); limited && total > int64(most)<<20 {
		const problem = "%s would bring the campaign past the %d MiB that it may store, so nothing was stored. " +
			"Its organizers can ask one of the server's admins to raise the limit."
		return Errorf(TooLarge, problem, what, most)
	}
	return nil
}

// RequireTrainingLeft refuses a training, once the campaign has started as many as it may.
func (c *Campaign) RequireTrainingLeft(started int) error {
	if most, limited := c.Limit(TrainingLimit); limited && started >= most {
		const problem = "The campaign has reached its limit on trainings, which is %d. " +
			"Ask one of the server's admins to raise the limit, and then retry."
		return Errorf(Conflict, problem, most)
	}
	return nil
}
