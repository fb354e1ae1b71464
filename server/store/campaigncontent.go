package store

// A CampaignPage is a page that a campaign's organizers have written.
type CampaignPage struct {
	ID         int64
	CampaignID int64
	Slug       string
	Title      string
	// Text is Markdown.
	Text         string
	AdmittedOnly bool
}

// CampaignPages lists a campaign's pages, oldest first.
func (r Reader) CampaignPages(campaignID int64) ([]CampaignPage, error) {
	return all[CampaignPage](r.db.Where("campaign_id = ?", campaignID).Order("id"))
}

// SaveCampaignPage stores a page, and sets the id of a new one.
func (tx *Tx) SaveCampaignPage(page *CampaignPage) error { return tx.db.Save(page).Error }

// DeleteCampaignPage removes a page.
func (tx *Tx) DeleteCampaignPage(id int64) error { return tx.db.Delete(&CampaignPage{ID: id}).Error }

// A CampaignFile is a file that a campaign's organizers hand out.
type CampaignFile struct {
	ID           int64
	CampaignID   int64
	Name         string
	Size         int64
	AdmittedOnly bool
	Data         []byte
}

// CampaignFiles lists a campaign's files without their data, oldest first.
func (r Reader) CampaignFiles(campaignID int64) ([]CampaignFile, error) {
	return all[CampaignFile](r.db.Omit("data").Where("campaign_id = ?", campaignID).Order("id"))
}

// CampaignFile returns a file with its data, or nil.
func (r Reader) CampaignFile(id int64) (*CampaignFile, error) {
	return one[CampaignFile](r.db.Where("id = ?", id))
}

// AddCampaignFile stores a file.
func (tx *Tx) AddCampaignFile(file *CampaignFile) error { return tx.db.Create(file).Error }

// SetFileAudience says whether a file is only for those admitted.
func (tx *Tx) SetFileAudience(id int64, admittedOnly bool) error {
	return tx.db.Model(&CampaignFile{ID: id}).Update("admitted_only", admittedOnly).Error
}

// DeleteCampaignFile removes a file.
func (tx *Tx) DeleteCampaignFile(id int64) error { return tx.db.Delete(&CampaignFile{ID: id}).Error }

// A CampaignLogo is the picture on a campaign's front page.
type CampaignLogo struct {
	CampaignID  int64 `gorm:"primaryKey;autoIncrement:false"`
	ContentType string
	Data        []byte
}

// CampaignLogo returns a campaign's logo, or nil.
func (r Reader) CampaignLogo(campaignID int64) (*CampaignLogo, error) {
	return one[CampaignLogo](r.db.Where("campaign_id = ?", campaignID))
}

// HasLogo reports whether a campaign has one.
func (r Reader) HasLogo(campaignID int64) (bool, error) {
	logos, err := count(r.db.Model(&CampaignLogo{}).Where("campaign_id = ?", campaignID))
	return logos > 0, err
}

// SaveCampaignLogo stores a logo in place of any other.
func (tx *Tx) SaveCampaignLogo(logo *CampaignLogo) error { return upsert(tx, logo).Error }

// DeleteCampaignLogo removes a campaign's logo.
func (tx *Tx) DeleteCampaignLogo(campaignID int64) error {
	return tx.db.Delete(&CampaignLogo{CampaignID: campaignID}).Error
}
